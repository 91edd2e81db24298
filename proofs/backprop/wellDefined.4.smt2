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
(assert (forall ((u3 Unit)) (and (<= 0 ($kind u3)) (<= ($kind u3) 2))))
(declare-fun $inputUnits (Unit) Bool)
(declare-fun $inForwardExt.size (Unit) Int)
(assert (forall ((u4 Unit)) (<= 0 ($inForwardExt.size u4))))
(define-fun d0 () Bool
 (not
  (and
   (= $mode 0)
   (or
    $input.defined
    (and (= $mode 0) (= $choice!2 0))
    (and $forwardDone (= $mode 0) (= $choice!2 1))
    (and $forwardDone (= $mode 0) (= $choice!2 2))))))
(define-fun d1 () Bool (not (and (= $mode 1) (forall ((u2 Unit)) (not ($scheduledUnits u2))))))
(assert (or (= $choice!2 0) (and $forwardDone (= $choice!2 1)) (and $forwardDone (= $choice!2 2))))
; given: patternIsIn
(assert
 (or
  (forall ((u0 Unit)) (or (= ($inForwardExt.size u0) 1) (not ($inputUnits u0))))
  (not (or $forwardDone (= $mode 1)))))
; the contrary of the claim
(assert
 (or
  (exists ((u1 Unit))
   (and
    d0
    (= $mode 1)
    d1
    ($scheduledUnits u1)
    (= $inputCopy.inputType 0)
    (= ($kind u1) 0)
    ($inputUnits u1)
    (not (= ($inForwardExt.size u1) 1))))
  (exists ((u1 Unit))
   (and
    ($inputUnits u1)
    (not (= ($inForwardExt.size u1) 1))
    (and
     d0
     (= $mode 1)
     d1
     ($scheduledUnits u1)
     (= $inputCopy.inputType 0)
     (not (= ($kind u1) 0))
     (not (= ($kind u1) 1))
     (= ($kind u1) 2))))
  (exists ((u1 Unit))
   (and
    ($inputUnits u1)
    (not (= ($inForwardExt.size u1) 1))
    (and
     d0
     (= $mode 1)
     d1
     ($scheduledUnits u1)
     (not (= ($kind u1) 0))
     (not (= ($kind u1) 1))
     (= ($kind u1) 2)
     (not (= $inputCopy.inputType 0)))))
  (exists ((u1 Unit))
   (and
    d0
    (= $mode 1)
    d1
    ($scheduledUnits u1)
    (= ($kind u1) 0)
    ($inputUnits u1)
    (not (= ($inForwardExt.size u1) 1))
    (not (= $inputCopy.inputType 0))))))
(check-sat)
