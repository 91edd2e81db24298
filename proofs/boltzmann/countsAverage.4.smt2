; countsAverage: `(doing(counting) implies all(phaseMean'(u, inputCopy.clamped) == sampleMean'(u, inputCopy.clamped) for u in scheduledUnits & Synapse)) and (doing(endPattern) implies all(clampedMeans'(u) == clampedMeans(u) + dueMean(u, true) and freeRunningMeans'(u) == freeRunningMeans(u) + dueMean(u, false) for u in scheduledUnits & Synapse))`
; This obligation: in a step. It must be unsat.
(set-logic ALL)
(declare-sort Unit 0)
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
(declare-fun $kind (Unit) Int)
; 0 is Synapse, 1 is Neuron
(assert (forall ((u9 Unit)) (and (<= 0 ($kind u9)) (<= ($kind u9) 1))))
(declare-fun $reserve (Unit) Bool)
(declare-fun $share (Unit) Unit)
(declare-fun $scheduledUnits (Unit) Bool)
(declare-fun $doneUnits (Unit) Bool)
(declare-fun $samplesTaken (Unit Bool) Int)
(define-fun d0 () Bool
 (and
  (= $mode 1)
  (= $inputCopy.task 2)
  (exists ((u2 Unit)) (not (or ($doneUnits u2) (not (and (= ($kind u2) 1) (not ($reserve u2)))))))))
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
; given: firesOnce
(assert
 (and
  (forall ((u0 Unit)) (not (and ($scheduledUnits u0) ($doneUnits u0))))
  (forall ((u1 Unit)) (or (not ($reserve u1)) (not (or ($scheduledUnits u1) ($doneUnits u1)))))))
; given: backwardSchedule
(assert
 (and
  (or
   (ite
    d0
    (and
     (forall ((u3 Unit)) (not ($doneUnits u3)))
     (forall ((u4 Unit))
      (ite
       ($scheduledUnits u4)
       (and (= ($kind u4) 1) (not ($reserve u4)))
       (not (and (= ($kind u4) 1) (not ($reserve u4)))))))
    (forall ((u5 Unit))
     (or (and (= ($kind u5) 0) (not ($reserve u5)) (= u5 ($share u5))) (not ($scheduledUnits u5)))))
   (not (and (= $mode 1) (= $inputCopy.inputType 1))))
  (not
   (or
    (and (= $mode 1) (not $inputCopy.defined))
    (and (= $mode 1) (not $inputCopy.defined) (= $inputCopy.inputType 1))
    (exists ((u6 Unit))
     (and
      (= ($kind u6) 0)
      (not ($reserve u6))
      (not (= ($kind ($share u6)) 0))
      (= $mode 1)
      (= $inputCopy.inputType 1)
      (not d0)))))))
; given: cyclesAreNotNegative
(assert
 (forall ((u7 Unit))
  (or (and (>= ($samplesTaken u7 true) 0) (>= ($samplesTaken u7 false) 0)) (not (= ($kind u7) 0)))))
; the contrary of the claim
(assert
 (exists ((u8 Unit))
  (and
   (= $mode 1)
   (= $inputCopy.task 2)
   ($scheduledUnits u8)
   (= ($kind u8) 0)
   (or
    (and (= $mode 1) (not $inputCopy.clamped) (= $inputCopy.task 3) ($scheduledUnits u8) (= ($kind u8) 0))
    (and $inputCopy.clamped (= $mode 1) (= $inputCopy.task 3) ($scheduledUnits u8) (= ($kind u8) 0))
    (=
     (ite
      (and (= $mode 1) (= $inputCopy.task 2) ($scheduledUnits u8) (= ($kind u8) 0))
      (+ ($samplesTaken u8 $inputCopy.clamped) 1)
      ($samplesTaken u8 $inputCopy.clamped))
     0)))))
(check-sat)
