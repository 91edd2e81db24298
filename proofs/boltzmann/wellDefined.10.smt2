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
(declare-fun $refreshedClamped () Bool)
(declare-fun $refreshedClamped.defined () Bool)
(declare-fun $choice!2 () Int)
(declare-fun $scheduledUnits (Unit) Bool)
(declare-fun $kind (Unit) Int)
; 0 is Synapse, 1 is Neuron
(assert (forall ((u5 Unit)) (and (<= 0 ($kind u5)) (<= ($kind u5) 1))))
(declare-fun $inForwardExt.size (Unit) Int)
(declare-fun $isUnit (Unit) Bool)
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
(assert (forall ((u0 Unit)) (>= ($inForwardExt.size u0) 0)))
(assert (forall ((u1 Unit)) ($isUnit u1)))
; given: oneClampAtMost
(assert (forall ((u2 Unit)) (or (>= 1 ($inForwardExt.size u2)) (not ($isUnit u2)))))
; the contrary of the claim
(assert
 (exists ((u3 Unit))
  (and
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
    (not (and (= $mode 1) (forall ((u4 Unit)) (not ($scheduledUnits u4)))))
    ($scheduledUnits u3)
    (= $inputCopy.inputType 0)
    (not (= ($kind u3) 0))
    (= ($kind u3) 1)
    (< 0 ($inForwardExt.size u3)))
   (not (= ($inForwardExt.size u3) 1)))))
(check-sat)
