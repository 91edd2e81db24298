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
(declare-fun $kind (Unit) Int)
; 0 is Synapse, 1 is Neuron
(assert (forall ((u9 Unit)) (and (<= 0 ($kind u9)) (<= ($kind u9) 1))))
(declare-fun $reserve (Unit) Bool)
(declare-fun $share (Unit) Unit)
(declare-fun $scheduledUnits (Unit) Bool)
(declare-fun $doneUnits (Unit) Bool)
(declare-fun $clampedCount (Unit) Real)
(declare-fun $sampled (Unit Bool) Real)
(declare-fun $freeRunningCount (Unit) Real)
(declare-fun $clampedCyclesCount (Unit) Int)
(declare-fun $samplesTaken (Unit Bool) Int)
(declare-fun $freeRunningCyclesCount (Unit) Int)
(declare-fun $clampedMeans (Unit) Real)
(declare-fun $patternNumber (Unit) Int)
(declare-fun $freeRunningMeans (Unit) Real)
(declare-fun divided.Real (Real Real) Real)
(define-fun d0 () Bool
 (and
  (= $mode 1)
  (= $inputCopy.task 2)
  (exists ((u0 Unit)) (not (or ($doneUnits u0) (not (and (= ($kind u0) 1) (not ($reserve u0)))))))))
(define-fun d1 () Bool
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
(define-fun d2 () Bool (not (and (= $mode 1) (forall ((u8 Unit)) (not ($scheduledUnits u8))))))
(define-fun d3 ((u7 Unit)) Bool
 (and
  (= $inputCopy.task 4)
  (and
   d1
   (= $mode 1)
   d2
   (not (= $inputCopy.inputType 0))
   (not (= $inputCopy.task 2))
   (not (= $inputCopy.task 3))
   ($scheduledUnits u7)
   (= ($kind u7) 0))
  (< 0 ($patternNumber u7))))
(define-fun d4 ((u7 Unit)) Bool
 (and
  (and
   d1
   (= $mode 1)
   d2
   (not (= $inputCopy.inputType 0))
   (not (= $inputCopy.task 2))
   (= $inputCopy.task 3)
   ($scheduledUnits u7)
   (= ($kind u7) 0))
  (< 0 ($clampedCyclesCount u7))
  (< 0 ($freeRunningCyclesCount u7))))
(define-fun d5 ((u7 Unit)) Bool (and (< 0 ($samplesTaken u7 true)) (< 0 ($samplesTaken u7 false))))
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
; given: backwardSchedule
(assert
 (and
  (or
   (ite
    d0
    (and
     (forall ((u1 Unit)) (not ($doneUnits u1)))
     (forall ((u2 Unit))
      (ite
       ($scheduledUnits u2)
       (and (= ($kind u2) 1) (not ($reserve u2)))
       (not (and (= ($kind u2) 1) (not ($reserve u2)))))))
    (forall ((u3 Unit))
     (or (and (= ($kind u3) 0) (not ($reserve u3)) (= u3 ($share u3))) (not ($scheduledUnits u3)))))
   (not (and (= $mode 1) (= $inputCopy.inputType 1))))
  (not
   (or
    (and (= $mode 1) (not $inputCopy.defined))
    (and (= $mode 1) (not $inputCopy.defined) (= $inputCopy.inputType 1))
    (exists ((u4 Unit))
     (and
      (= ($kind u4) 0)
      (not ($reserve u4))
      (not (= ($kind ($share u4)) 0))
      (= $mode 1)
      (= $inputCopy.inputType 1)
      (not d0)))))))
; given: countsAreSums
(assert
 (forall ((u5 Unit))
  (or
   (and (= ($clampedCount u5) ($sampled u5 true)) (= ($freeRunningCount u5) ($sampled u5 false)))
   (not (= ($kind u5) 0)))))
; given: cyclesAreCounted
(assert
 (forall ((u6 Unit))
  (or
   (and
    (= ($clampedCyclesCount u6) ($samplesTaken u6 true))
    (= ($freeRunningCyclesCount u6) ($samplesTaken u6 false)))
   (not (= ($kind u6) 0)))))
; the contrary of the claim
(assert
 (not
  (or
   (forall ((u7 Unit))
    (or
     (and
      (=
       (ite
        (d3 u7)
        0.0
        (ite
         (d4 u7)
         (+ ($clampedMeans u7) (divided.Real ($clampedCount u7) (to_real ($clampedCyclesCount u7))))
         ($clampedMeans u7)))
       (+
        ($clampedMeans u7)
        (ite (d5 u7) (divided.Real ($sampled u7 true) (to_real ($samplesTaken u7 true))) 0.0)))
      (=
       (ite
        (d3 u7)
        0.0
        (ite
         (d4 u7)
         (+
          ($freeRunningMeans u7)
          (divided.Real ($freeRunningCount u7) (to_real ($freeRunningCyclesCount u7))))
         ($freeRunningMeans u7)))
       (+
        ($freeRunningMeans u7)
        (ite (d5 u7) (divided.Real ($sampled u7 false) (to_real ($samplesTaken u7 false))) 0.0))))
     (not (and ($scheduledUnits u7) (= ($kind u7) 0)))))
   (not (and (= $mode 1) (= $inputCopy.task 3))))))
(check-sat)
