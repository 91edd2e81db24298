; countsAverage: `(doing(counting) implies all(phaseMean'(u, inputCopy.clamped) == sampleMean'(u, inputCopy.clamped) for u in scheduledUnits & Synapse)) and (doing(endPattern) implies all(clampedMeans'(u) == clampedMeans(u) + dueMean(u, true) and freeRunningMeans'(u) == freeRunningMeans(u) + dueMean(u, false) for u in scheduledUnits & Synapse))`
; This obligation: in a step. It must be unsat.
(set-logic ALL)
(declare-sort Unit 0)
(declare-fun $input.defined () Bool)
(declare-fun $mode () Int)
; 0 is inputMode, 1 is computeMode
(assert (and (<= 0 $mode) (<= $mode 1)))
(declare-fun $inputCopy.inputType () Int)
; 0 is forward, 1 is backward
(assert (and (<= 0 $inputCopy.inputType) (<= $inputCopy.inputType 1)))
(declare-fun $inputCopy.task () Int)
; 0 is refresh, 1 is sampling, 2 is counting, 3 is endPattern, 4 is updateWeights
(assert (and (<= 0 $inputCopy.task) (<= $inputCopy.task 4)))
(declare-fun $inputCopy.clamped () Bool)
(declare-fun $refreshedClamped () Bool)
(declare-fun $refreshedClamped.defined () Bool)
(declare-fun $choice!2 () Int)
(declare-fun $scheduledUnits (Unit) Bool)
(declare-fun $kind (Unit) Int)
; 0 is Synapse, 1 is Neuron
(assert (forall ((u6 Unit)) (and (<= 0 ($kind u6)) (<= ($kind u6) 1))))
(declare-fun $clampedCount (Unit) Real)
(declare-fun $some!2 (Unit) Unit)
(declare-fun $inForward (Unit Unit) Real)
(declare-fun $some!3 (Unit) Unit)
(declare-fun $inBackward (Unit Unit) Real)
(declare-fun $clampedCyclesCount (Unit) Int)
(declare-fun $freeRunningCount (Unit) Real)
(declare-fun $freeRunningCyclesCount (Unit) Int)
(declare-fun $sampled (Unit Bool) Real)
(declare-fun $state (Unit) Real)
(declare-fun $samplesTaken (Unit Bool) Int)
(declare-fun $clampedMeans (Unit) Real)
(declare-fun $patternNumber (Unit) Int)
(declare-fun $source (Unit Unit) Bool)
(declare-fun $dest (Unit Unit) Bool)
(declare-fun divided.Real (Real Real) Real)
(declare-fun times.Real (Real Real) Real)
(define-fun d0 () Bool
 (not
  (and
   (= $mode 0)
   (or
    (and (= $mode 0) (= $choice!2 7))
    (or
     $input.defined
     (and (= $mode 0) (= $choice!2 0))
     (and (= $mode 0) (= $choice!2 1))
     (and $refreshedClamped.defined (= $mode 0) (not $refreshedClamped) (= $choice!2 2))
     (and $refreshedClamped $refreshedClamped.defined (= $mode 0) (= $choice!2 3))
     (and $refreshedClamped.defined (= $mode 0) (not $refreshedClamped) (= $choice!2 4))
     (and $refreshedClamped $refreshedClamped.defined (= $mode 0) (= $choice!2 5))
     (and (= $mode 0) (= $choice!2 6)))))))
(define-fun d1 () Bool (not (and (= $mode 1) (forall ((u5 Unit)) (not ($scheduledUnits u5))))))
(define-fun d2 ((u4 Unit)) Bool
 (and
  d0
  (= $mode 1)
  d1
  (not (= $inputCopy.inputType 0))
  (not (= $inputCopy.task 2))
  (= $inputCopy.task 3)
  ($scheduledUnits u4)
  (= ($kind u4) 0)))
(define-fun d3 ((u4 Unit)) Bool
 (and
  $inputCopy.clamped
  d0
  (= $mode 1)
  d1
  (not (= $inputCopy.inputType 0))
  (= $inputCopy.task 2)
  ($scheduledUnits u4)
  (= ($kind u4) 0)))
(define-fun d4 ((u4 Unit)) Real (times.Real ($inForward u4 ($some!2 u4)) ($inBackward u4 ($some!3 u4))))
(define-fun d5 ((u4 Unit)) Bool
 (and
  d0
  (= $mode 1)
  d1
  (not (= $inputCopy.inputType 0))
  (= $inputCopy.task 2)
  (not $inputCopy.clamped)
  ($scheduledUnits u4)
  (= ($kind u4) 0)))
(define-fun d6 ((u4 Unit)) Bool
 (and $inputCopy.clamped (= $mode 1) (= $inputCopy.task 3) ($scheduledUnits u4) (= ($kind u4) 0)))
(define-fun d7 ((u4 Unit)) Bool
 (and (= $mode 1) (not $inputCopy.clamped) (= $inputCopy.task 3) ($scheduledUnits u4) (= ($kind u4) 0)))
(define-fun d8 ((u4 Unit)) Bool (and (= $mode 1) (= $inputCopy.task 2) ($scheduledUnits u4) (= ($kind u4) 0)))
(define-fun d9 () Bool
 (or
  (not (and (= $mode 1) (= $inputCopy.task 2)))
  (forall ((u4 Unit))
   (or
    (=
     (ite
      $inputCopy.clamped
      (divided.Real
       (ite (d2 u4) 0.0 (ite (d3 u4) (+ ($clampedCount u4) (d4 u4)) ($clampedCount u4)))
       (to_real (ite (d2 u4) 0 (ite (d3 u4) (+ ($clampedCyclesCount u4) 1) ($clampedCyclesCount u4)))))
      (divided.Real
       (ite (d2 u4) 0.0 (ite (d5 u4) (+ ($freeRunningCount u4) (d4 u4)) ($freeRunningCount u4)))
       (to_real (ite (d2 u4) 0 (ite (d5 u4) (+ ($freeRunningCyclesCount u4) 1) ($freeRunningCyclesCount u4))))))
     (divided.Real
      (ite
       (d6 u4)
       0.0
       (ite
        (d7 u4)
        0.0
        (ite
         (d8 u4)
         (+ ($sampled u4 $inputCopy.clamped) (times.Real ($state ($some!2 u4)) ($state ($some!3 u4))))
         ($sampled u4 $inputCopy.clamped))))
      (to_real
       (ite
        (d6 u4)
        0
        (ite
         (d7 u4)
         0
         (ite (d8 u4) (+ ($samplesTaken u4 $inputCopy.clamped) 1) ($samplesTaken u4 $inputCopy.clamped)))))))
    (not (and ($scheduledUnits u4) (= ($kind u4) 0)))))))
(assert
 (or
  (= $choice!2 0)
  (= $choice!2 1)
  (and $refreshedClamped.defined (not $refreshedClamped) (= $choice!2 2))
  (and $refreshedClamped $refreshedClamped.defined (= $choice!2 3))
  (and $refreshedClamped.defined (not $refreshedClamped) (= $choice!2 4))
  (and $refreshedClamped $refreshedClamped.defined (= $choice!2 5))
  (= $choice!2 6)
  (= $choice!2 7)))
(assert (forall ((u0 Unit) (u1 Unit)) (or ($source u0 ($some!2 u0)) (not ($source u0 u1)))))
(assert (forall ((u0 Unit) (u2 Unit)) (or ($dest u0 ($some!3 u0)) (not ($dest u0 u2)))))
; the contrary of the claim
(assert
 (or
  (exists ((u3 Unit))
   (and
    (= $mode 1)
    (= $inputCopy.task 3)
    d9
    ($scheduledUnits u3)
    (= ($kind u3) 0)
    (< 0 ($samplesTaken u3 true))
    (< 0 ($samplesTaken u3 false))
    (= ($samplesTaken u3 true) 0)))
  (exists ((u3 Unit))
   (and
    (and
     (= $mode 1)
     (= $inputCopy.task 3)
     d9
     ($scheduledUnits u3)
     (= ($kind u3) 0)
     (< 0 ($samplesTaken u3 true))
     (< 0 ($samplesTaken u3 false))
     (=
      (ite
       (and
        (= $inputCopy.task 4)
        (and
         d0
         (= $mode 1)
         d1
         (not (= $inputCopy.inputType 0))
         (not (= $inputCopy.task 2))
         (not (= $inputCopy.task 3))
         ($scheduledUnits u3)
         (= ($kind u3) 0))
        (< 0 ($patternNumber u3)))
       0.0
       (ite
        (and
         (and
          d0
          (= $mode 1)
          d1
          (not (= $inputCopy.inputType 0))
          (not (= $inputCopy.task 2))
          (= $inputCopy.task 3)
          ($scheduledUnits u3)
          (= ($kind u3) 0))
         (< 0 ($clampedCyclesCount u3))
         (< 0 ($freeRunningCyclesCount u3)))
        (+ ($clampedMeans u3) (divided.Real ($clampedCount u3) (to_real ($clampedCyclesCount u3))))
        ($clampedMeans u3)))
      (+
       ($clampedMeans u3)
       (ite
        (and (< 0 ($samplesTaken u3 true)) (< 0 ($samplesTaken u3 false)))
        (divided.Real ($sampled u3 true) (to_real ($samplesTaken u3 true)))
        0.0))))
    (= ($samplesTaken u3 false) 0)))))
(check-sat)
