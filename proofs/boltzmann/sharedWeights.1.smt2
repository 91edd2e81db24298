; sharedWeights: every assertion of this name holds
; This obligation: in a step. It must be unsat.
(set-logic ALL)
(declare-sort Unit 0)
(declare-fun $kind (Unit) Int)
; 0 is Synapse, 1 is Neuron
(assert (forall ((u10 Unit)) (and (<= 0 ($kind u10)) (<= ($kind u10) 1))))
(declare-fun $share (Unit) Unit)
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
(declare-fun $reserve (Unit) Bool)
(declare-fun $scheduledUnits (Unit) Bool)
(declare-fun $changed (Unit) Bool)
(declare-fun $patternNumber (Unit) Int)
(declare-fun $doneUnits (Unit) Bool)
(define-fun d0 () Bool
 (and
  (= $mode 1)
  (= $inputCopy.task 2)
  (exists ((u2 Unit)) (not (or ($doneUnits u2) (not (and (= ($kind u2) 1) (not ($reserve u2)))))))))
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
; given: admit groupsHaveOneOwner
(assert
 (forall ((u0 Unit))
  (or (and (= ($kind ($share u0)) 0) (= ($share u0) ($share ($share u0)))) (not (= ($kind u0) 0)))))
; given: changesAreNoted
(assert (or $retrained (forall ((u1 Unit)) (or (not ($changed u1)) (not (= ($kind u1) 0))))))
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
; given: weightsStand
(assert
 (and
  (or
   (not $retrained)
   (ite
    (= $mode 1)
    (and (= $inputCopy.task 4) (forall ((u7 Unit)) (not ($scheduledUnits u7))))
    (not $refreshedClamped.defined)))
  (not (and $retrained (= $mode 1) (not $inputCopy.defined)))))
; the contrary of the claim
(assert
 (exists ((u8 Unit))
  (and
   (= $inputCopy.task 4)
   ($changed ($share ($share u8)))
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
    (not (and (= $mode 1) (forall ((u9 Unit)) (not ($scheduledUnits u9)))))
    ($scheduledUnits u8)
    (= ($kind u8) 0)
    (not (= $inputCopy.inputType 0))
    (not (= $inputCopy.task 2))
    (not (= $inputCopy.task 3)))
   (< 0 ($patternNumber u8)))))
(check-sat)
