; sharedWeights: every assertion of this name holds
; This obligation: in a step. It must be unsat.
(set-logic ALL)
(declare-sort Unit 0)
(declare-fun $input.defined () Bool)
(declare-fun $mode () Int)
; 0 is inputMode, 1 is computeMode
(assert (and (<= 0 $mode) (<= $mode 1)))
(declare-fun $inputCopy.updateWeights () Bool)
(declare-fun $retrained () Bool)
(declare-fun $forwardDone () Bool)
(declare-fun $choice!2 () Int)
(declare-fun $scheduledUnits (Unit) Bool)
(declare-fun $kind (Unit) Int)
; 0 is Synapse, 1 is Junction, 2 is Functional
(assert (forall ((u3 Unit)) (and (<= 0 ($kind u3)) (<= ($kind u3) 2))))
(declare-fun $reserve (Unit) Bool)
(declare-fun $share (Unit) Unit)
(declare-fun $weight (Unit) Real)
(declare-fun $changed (Unit) Bool)
(define-fun d0 () Bool
 (not
  (and
   (= $mode 0)
   (or
    $input.defined
    (and (= $mode 0) (= $choice!2 0))
    (and $forwardDone (= $mode 0) (= $choice!2 1))
    (and $forwardDone (= $mode 0) (= $choice!2 2))))))
(assert (or (= $choice!2 0) (and $forwardDone (= $choice!2 1)) (and $forwardDone (= $choice!2 2))))
; given: changesAreNoted
(assert (or $retrained (forall ((u0 Unit)) (or (not ($changed u0)) (not (= ($kind u0) 0))))))
; given: weightsStand
(assert (or (not $retrained) (not (or $forwardDone (= $mode 1)))))
; the contrary of the claim
(assert
 (or
  (exists ((u1 Unit))
   (and
    $inputCopy.updateWeights
    d0
    (= $mode 1)
    (forall ((u2 Unit)) (not ($scheduledUnits u2)))
    (= ($kind u1) 0)
    (not ($reserve u1))
    (= u1 ($share u1))
    (not (and (= ($weight u1) ($weight ($share u1))) (not ($changed ($share u1)))))))
  (exists ((u1 Unit))
   (and
    $inputCopy.updateWeights
    d0
    (= $mode 1)
    (forall ((u2 Unit)) (not ($scheduledUnits u2)))
    (= ($kind u1) 0)
    (not ($reserve u1))
    (= u1 ($share u1))
    ($changed ($share u1))))))
(check-sat)
