; Lemma weightsStand: `forwardDone or mode == computeMode implies not retrained`
; This obligation: through a step. It must be unsat.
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
(assert (forall ((u2 Unit)) (and (<= 0 ($kind u2)) (<= ($kind u2) 2))))
(declare-fun $reserve (Unit) Bool)
(declare-fun $share (Unit) Unit)
(define-fun d0 () Bool
 (or
  $input.defined
  (and (= $mode 0) (= $choice!2 0))
  (and $forwardDone (= $mode 0) (= $choice!2 1))
  (and $forwardDone (= $mode 0) (= $choice!2 2))))
(define-fun d1 () Bool
 (and (not (and (= $mode 0) d0)) (= $mode 1) (forall ((u1 Unit)) (not ($scheduledUnits u1)))))
(assert (or (= $choice!2 0) (and $forwardDone (= $choice!2 1)) (and $forwardDone (= $choice!2 2))))
; given: weightsStand
(assert (or (not $retrained) (not (or $forwardDone (= $mode 1)))))
; the contrary of the claim
(assert
 (not
  (or
   (not
    (and
     (or
      $retrained
      (exists ((u0 Unit))
       (and
        $inputCopy.updateWeights
        (not (and (= $mode 0) d0))
        (= $mode 1)
        (forall ((u1 Unit)) (not ($scheduledUnits u1)))
        (= ($kind u0) 0)
        (not ($reserve u0))
        (= u0 ($share u0)))))
     (not (and $retrained (= $mode 0) d0))))
   (not
    (or
     (ite d1 (not $inputCopy.updateWeights) $forwardDone)
     (and (not d1) (or (and (= $mode 0) d0) (= $mode 1))))))))
(check-sat)
