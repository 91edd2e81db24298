; wellDefined: no step is ill defined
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
(declare-fun $forwardDone () Bool)
(declare-fun $choice!2 () Int)
(declare-fun $scheduledUnits (Unit) Bool)
(declare-fun $kind (Unit) Int)
; 0 is Synapse, 1 is Junction, 2 is Functional
(assert (forall ((u2 Unit)) (and (<= 0 ($kind u2)) (<= ($kind u2) 2))))
(define-fun d0 () Bool
 (not
  (and
   (= $mode 0)
   (or
    $input.defined
    (and (= $mode 0) (= $choice!2 0))
    (and $forwardDone (= $mode 0) (= $choice!2 1))
    (and $forwardDone (= $mode 0) (= $choice!2 2))))))
(define-fun d1 () Bool (not (and (= $mode 1) (forall ((u1 Unit)) (not ($scheduledUnits u1))))))
(assert (or (= $choice!2 0) (and $forwardDone (= $choice!2 1)) (and $forwardDone (= $choice!2 2))))
; the contrary of the claim
(assert
 (or
  (exists ((u0 Unit))
   (and
    d0
    (= $mode 1)
    d1
    ($scheduledUnits u0)
    (= $inputCopy.inputType 0)
    (not (= ($kind u0) 0))
    (not (= ($kind u0) 1))
    (not (= ($kind u0) 2))))
  (exists ((u0 Unit))
   (and
    d0
    (= $mode 1)
    d1
    ($scheduledUnits u0)
    (not (= ($kind u0) 0))
    (not (= ($kind u0) 1))
    (not (= ($kind u0) 2))
    (not (= $inputCopy.inputType 0))))))
(check-sat)
