; wellDefined: no step is ill defined
; This obligation: in a step. It must be unsat.
(set-logic ALL)
(declare-sort Unit 0)
(declare-fun $kind (Unit) Int)
; 0 is Synapse, 1 is Junction, 2 is Functional
(assert (forall ((u8 Unit)) (and (<= 0 ($kind u8)) (<= ($kind u8) 2))))
(declare-fun $reserve (Unit) Bool)
(declare-fun $some!3 (Unit) Unit)
(declare-fun $dest (Unit Unit) Bool)
(declare-fun $input.defined () Bool)
(declare-fun $mode () Int)
; 0 is inputMode, 1 is computeMode
(assert (and (<= 0 $mode) (<= $mode 1)))
(declare-fun $inputCopy.inputType () Int)
; 0 is forward, 1 is backward
(assert (and (<= 0 $inputCopy.inputType) (<= $inputCopy.inputType 1)))
(declare-fun $forwardDone () Bool)
(declare-fun $choice!2 () Int)
(declare-fun $scheduledUnits (Unit) Bool)
(declare-fun $doneUnits (Unit) Bool)
(assert (forall ((u0 Unit) (u1 Unit)) (or ($dest u0 ($some!3 u0)) (not ($dest u0 u1)))))
(assert (or (= $choice!2 0) (and $forwardDone (= $choice!2 1)) (and $forwardDone (= $choice!2 2))))
; given: admit oneDestination
(assert
 (forall ((u0 Unit))
  (or
   (and ($dest u0 ($some!3 u0)) (forall ((u2 Unit)) (or (= ($some!3 u0) u2) (not ($dest u0 u2)))))
   (not (and (= ($kind u0) 0) (not ($reserve u0)))))))
; given: firesOnce
(assert
 (and
  (forall ((u3 Unit)) (not (and ($scheduledUnits u3) ($doneUnits u3))))
  (forall ((u4 Unit)) (or (not ($reserve u4)) (not (or ($scheduledUnits u4) ($doneUnits u4)))))))
; the contrary of the claim
(assert
 (exists ((u5 Unit))
  (and
   (not
    (and
     (= $mode 0)
     (or
      $input.defined
      (and (= $mode 0) (= $choice!2 0))
      (and $forwardDone (= $mode 0) (= $choice!2 1))
      (and $forwardDone (= $mode 0) (= $choice!2 2)))))
   (= $mode 1)
   (not (and (= $mode 1) (forall ((u6 Unit)) (not ($scheduledUnits u6)))))
   ($scheduledUnits u5)
   (= ($kind u5) 0)
   (not (= $inputCopy.inputType 0))
   (not (and ($dest u5 ($some!3 u5)) (forall ((u7 Unit)) (or (= ($some!3 u5) u7) (not ($dest u5 u7)))))))))
(check-sat)
