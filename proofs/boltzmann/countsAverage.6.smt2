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
(declare-fun $inputCopy.defined () Bool)
(declare-fun $refreshedClamped () Bool)
(declare-fun $refreshedClamped.defined () Bool)
(declare-fun $choice!2 () Int)
(declare-fun $scheduledUnits (Unit) Bool)
(declare-fun $kind (Unit) Int)
; 0 is Synapse, 1 is Neuron
(assert (forall ((u5 Unit)) (and (<= 0 ($kind u5)) (<= ($kind u5) 1))))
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
(define-fun d1 () Bool (not (and (= $mode 1) (forall ((u4 Unit)) (not ($scheduledUnits u4))))))
(define-fun d2 ((u3 Unit)) Bool
 (and
  d0
  (= $mode 1)
  d1
  (not (= $inputCopy.inputType 0))
  (not (= $inputCopy.task 2))
  (= $inputCopy.task 3)
  ($scheduledUnits u3)
  (= ($kind u3) 0)))
(define-fun d3 ((u3 Unit)) Bool
 (and
  $inputCopy.clamped
  d0
  (= $mode 1)
  d1
  (not (= $inputCopy.inputType 0))
  (= $inputCopy.task 2)
  ($scheduledUnits u3)
  (= ($kind u3) 0)))
(define-fun d4 ((u3 Unit)) Real (times.Real ($inForward u3 ($some!2 u3)) ($inBackward u3 ($some!3 u3))))
(define-fun d5 ((u3 Unit)) Bool
 (and
  d0
  (= $mode 1)
  d1
  (not (= $inputCopy.inputType 0))
  (= $inputCopy.task 2)
  (not $inputCopy.clamped)
  ($scheduledUnits u3)
  (= ($kind u3) 0)))
(define-fun d6 ((u3 Unit)) Bool
 (and $inputCopy.clamped (= $mode 1) (= $inputCopy.task 3) ($scheduledUnits u3) (= ($kind u3) 0)))
(define-fun d7 ((u3 Unit)) Bool
 (and (= $mode 1) (not $inputCopy.clamped) (= $inputCopy.task 3) ($scheduledUnits u3) (= ($kind u3) 0)))
(define-fun d8 ((u3 Unit)) Bool (and (= $mode 1) (= $inputCopy.task 2) ($scheduledUnits u3) (= ($kind u3) 0)))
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
; given: inputStaysLegal
(assert
 (or
  (not (= $mode 1))
  (and
   $inputCopy.defined
   (= $inputCopy.inputType (ite (or (= $inputCopy.task 0) (= $inputCopy.task 1)) 0 1))
   (ite
    (or (= $inputCopy.task 2) (= $inputCopy.task 1))
    (and $refreshedClamped.defined (ite $inputCopy.clamped $refreshedClamped (not $refreshedClamped)))
    (or (= $inputCopy.task 0) (not $inputCopy.clamped))))))
; the contrary of the claim
(assert
 (or
  (and (= $mode 1) (not $inputCopy.defined))
  (and
   (= $mode 1)
   (not $inputCopy.defined)
   (or
    (not (and (= $mode 1) (= $inputCopy.task 2)))
    (forall ((u3 Unit))
     (or
      (=
       (ite
        $inputCopy.clamped
        (divided.Real
         (ite (d2 u3) 0.0 (ite (d3 u3) (+ ($clampedCount u3) (d4 u3)) ($clampedCount u3)))
         (to_real (ite (d2 u3) 0 (ite (d3 u3) (+ ($clampedCyclesCount u3) 1) ($clampedCyclesCount u3)))))
        (divided.Real
         (ite (d2 u3) 0.0 (ite (d5 u3) (+ ($freeRunningCount u3) (d4 u3)) ($freeRunningCount u3)))
         (to_real
          (ite (d2 u3) 0 (ite (d5 u3) (+ ($freeRunningCyclesCount u3) 1) ($freeRunningCyclesCount u3))))))
       (divided.Real
        (ite
         (d6 u3)
         0.0
         (ite
          (d7 u3)
          0.0
          (ite
           (d8 u3)
           (+ ($sampled u3 $inputCopy.clamped) (times.Real ($state ($some!2 u3)) ($state ($some!3 u3))))
           ($sampled u3 $inputCopy.clamped))))
        (to_real
         (ite
          (d6 u3)
          0
          (ite
           (d7 u3)
           0
           (ite (d8 u3) (+ ($samplesTaken u3 $inputCopy.clamped) 1) ($samplesTaken u3 $inputCopy.clamped)))))))
      (not (and ($scheduledUnits u3) (= ($kind u3) 0)))))))
  (exists ((u3 Unit))
   (and (= $mode 1) (not $inputCopy.defined) (= $inputCopy.task 2) ($scheduledUnits u3) (= ($kind u3) 0)))))
(check-sat)
