; wellDefined: no step is ill defined
; This obligation: in a step. It must be unsat.
(set-logic ALL)
(declare-sort Unit 0)
(declare-fun $kind (Unit) Int)
; 0 is Synapse, 1 is Neuron
(assert (forall ((u8 Unit)) (and (<= 0 ($kind u8)) (<= ($kind u8) 1))))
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
(declare-fun $inputCopy.clamped () Bool)
(declare-fun $inputCopy.defined () Bool)
(declare-fun $refreshedClamped () Bool)
(declare-fun $refreshedClamped.defined () Bool)
(declare-fun $choice!2 () Int)
(declare-fun $reserve (Unit) Bool)
(declare-fun $scheduledUnits (Unit) Bool)
(declare-fun $dest (Unit Unit) Bool)
(declare-fun $inForwardExt.size (Unit) Int)
(assert (forall ((u9 Unit)) (<= 0 ($inForwardExt.size u9))))
(declare-fun $doneUnits (Unit) Bool)
(define-fun d0 () Bool
 (forall ((u4 Unit))
  (forall ((u5 Unit)) (not (and ($scheduledUnits u5) (= ($kind u5) 1) (not ($reserve u5)) ($dest u5 u4))))))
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
 (exists ((u1 Unit))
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
   (not (and (= $mode 1) (forall ((u2 Unit)) (not ($scheduledUnits u2)))))
   (or
    (and
     (= ($kind u1) 0)
     (not ($reserve u1))
     (not (= ($kind ($share u1)) 0))
     (= $inputCopy.inputType 1)
     (exists ((u3 Unit)) (and ($scheduledUnits u3) (= ($kind u3) 1) (not ($reserve u3)))))
    (and (not $inputCopy.defined) (not (= $inputCopy.inputType 1)) d0)
    (and
     (not (= $inputCopy.inputType 1))
     d0
     (= $inputCopy.task 1)
     (exists ((u6 Unit))
      (and
       (= ($kind u6) 1)
       (not ($reserve u6))
       (= ($inForwardExt.size u6) 0)
       (not ($doneUnits u6))
       (not ($scheduledUnits u6))))
     (forall ((u7 Unit))
      (not
       (and
        (= ($kind u7) 1)
        (not ($reserve u7))
        (= ($inForwardExt.size u7) 0)
        (not ($doneUnits u7))
        (not ($scheduledUnits u7))))))))))
(check-sat)
