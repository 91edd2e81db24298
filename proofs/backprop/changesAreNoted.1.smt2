; Lemma changesAreNoted: `not retrained implies all(not changed(u) for u in Synapse)`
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
(assert (forall ((u5 Unit)) (and (<= 0 ($kind u5)) (<= ($kind u5) 2))))
(declare-fun $reserve (Unit) Bool)
(declare-fun $share (Unit) Unit)
(declare-fun $changed (Unit) Bool)
(define-fun d0 () Bool
 (or
  $input.defined
  (and (= $mode 0) (= $choice!2 0))
  (and $forwardDone (= $mode 0) (= $choice!2 1))
  (and $forwardDone (= $mode 0) (= $choice!2 2))))
(assert (or (= $choice!2 0) (and $forwardDone (= $choice!2 1)) (and $forwardDone (= $choice!2 2))))
; given: changesAreNoted
(assert (or $retrained (forall ((u0 Unit)) (or (not ($changed u0)) (not (= ($kind u0) 0))))))
; the contrary of the claim
(assert
 (not
  (or
   (and
    (or
     $retrained
     (exists ((u1 Unit))
      (and
       $inputCopy.updateWeights
       (not (and (= $mode 0) d0))
       (= $mode 1)
       (forall ((u2 Unit)) (not ($scheduledUnits u2)))
       (= ($kind u1) 0)
       (not ($reserve u1))
       (= u1 ($share u1)))))
    (not (and $retrained (= $mode 0) d0)))
   (forall ((u3 Unit))
    (or
     (not
      (and
       (or
        ($changed u3)
        (exists ((u4 Unit))
         (and
          $inputCopy.updateWeights
          (not (and (= $mode 0) d0))
          (= $mode 1)
          (forall ((u2 Unit)) (not ($scheduledUnits u2)))
          (= u3 ($share u4))
          (= ($kind u4) 0)
          (not ($reserve u4))
          (= u4 ($share u4)))))
       (not (and $retrained (= $mode 0) d0 (= ($kind u3) 0)))))
     (not (= ($kind u3) 0)))))))
(check-sat)
