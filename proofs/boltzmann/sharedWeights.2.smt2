; sharedWeights: every assertion of this name holds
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
(declare-fun $inputCopy.defined () Bool)
(declare-fun $retrained () Bool)
(declare-fun $refreshedClamped () Bool)
(declare-fun $refreshedClamped.defined () Bool)
(declare-fun $choice!2 () Int)
(declare-fun $kind (Unit) Int)
; 0 is Synapse, 1 is Neuron
(assert (forall ((u9 Unit)) (and (<= 0 ($kind u9)) (<= ($kind u9) 1))))
(declare-fun $reserve (Unit) Bool)
(declare-fun $share (Unit) Unit)
(declare-fun $scheduledUnits (Unit) Bool)
(declare-fun $weight (Unit) Real)
(declare-fun $changed (Unit) Bool)
(declare-fun $patternNumber (Unit) Int)
(declare-fun $doneUnits (Unit) Bool)
(define-fun d0 () Bool
 (and
  (= $mode 1)
  (= $inputCopy.task 2)
  (exists ((u1 Unit)) (not (or ($doneUnits u1) (not (and (= ($kind u1) 1) (not ($reserve u1)))))))))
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
; given: changesAreNoted
(assert (or $retrained (forall ((u0 Unit)) (or (not ($changed u0)) (not (= ($kind u0) 0))))))
; given: backwardSchedule
(assert
 (and
  (or
   (ite
    d0
    (and
     (forall ((u2 Unit)) (not ($doneUnits u2)))
     (forall ((u3 Unit))
      (ite
       ($scheduledUnits u3)
       (and (= ($kind u3) 1) (not ($reserve u3)))
       (not (and (= ($kind u3) 1) (not ($reserve u3)))))))
    (forall ((u4 Unit))
     (or (and (= ($kind u4) 0) (not ($reserve u4)) (= u4 ($share u4))) (not ($scheduledUnits u4)))))
   (not (and (= $mode 1) (= $inputCopy.inputType 1))))
  (not
   (or
    (and (= $mode 1) (not $inputCopy.defined))
    (and (= $mode 1) (not $inputCopy.defined) (= $inputCopy.inputType 1))
    (exists ((u5 Unit))
     (and
      (= ($kind u5) 0)
      (not ($reserve u5))
      (not (= ($kind ($share u5)) 0))
      (= $mode 1)
      (= $inputCopy.inputType 1)
      (not d0)))))))
; given: weightsStand
(assert
 (and
  (or
   (not $retrained)
   (ite
    (= $mode 1)
    (and (= $inputCopy.task 4) (forall ((u6 Unit)) (not ($scheduledUnits u6))))
    (not $refreshedClamped.defined)))
  (not (and $retrained (= $mode 1) (not $inputCopy.defined)))))
; the contrary of the claim
(assert
 (exists ((u7 Unit))
  (and
   (= $inputCopy.task 4)
   (not (and (= ($weight ($share u7)) ($weight ($share ($share u7)))) (not ($changed ($share ($share u7))))))
   (and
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
        (and (= $mode 0) (= $choice!2 6))))))
    (= $mode 1)
    (not (and (= $mode 1) (forall ((u8 Unit)) (not ($scheduledUnits u8)))))
    ($scheduledUnits u7)
    (= ($kind u7) 0)
    (not (= $inputCopy.inputType 0))
    (not (= $inputCopy.task 2))
    (not (= $inputCopy.task 3)))
   (< 0 ($patternNumber u7)))))
(check-sat)
