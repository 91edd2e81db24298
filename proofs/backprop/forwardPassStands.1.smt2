; Lemma forwardPassStands: `forwardDone and not computing(forward) implies all(forwardCurrent(d, u) for u in liveUnits for d in dest(u))`
; This obligation: through a step. It must be unsat.
(set-logic ALL)
(declare-sort Unit 0)
(declare-fun $input.defined () Bool)
(declare-fun $mode () Int)
; 0 is inputMode, 1 is computeMode
(assert (and (<= 0 $mode) (<= $mode 1)))
(declare-fun $inputCopy.inputType () Int)
; 0 is forward, 1 is backward
(assert (and (<= 0 $inputCopy.inputType) (<= $inputCopy.inputType 1)))
(declare-fun $inputCopy.updateWeights () Bool)
(declare-fun $inputCopy.defined () Bool)
(declare-fun $forwardDone () Bool)
(declare-fun $choice!2 () Int)
(declare-fun $scheduledUnits (Unit) Bool)
(declare-fun $doneUnits (Unit) Bool)
(declare-fun $dest (Unit Unit) Bool)
(declare-fun $forwardCurrent (Unit Unit) Bool)
(declare-fun $inForward.defined (Unit Unit) Bool)
(define-fun d0 () Bool
 (or
  $input.defined
  (and (= $mode 0) (= $choice!2 0))
  (and $forwardDone (= $mode 0) (= $choice!2 1))
  (and $forwardDone (= $mode 0) (= $choice!2 2))))
(define-fun d1 () Bool
 (and (not (and (= $mode 0) d0)) (= $mode 1) (forall ((u2 Unit)) (not ($scheduledUnits u2)))))
(assert (or (= $choice!2 0) (and $forwardDone (= $choice!2 1)) (and $forwardDone (= $choice!2 2))))
; given: doneHaveSent
(assert
 (and
  (or
   (forall ((u0 Unit))
    (or
     (forall ((u1 Unit)) (or (and ($forwardCurrent u1 u0) ($inForward.defined u1 u0)) (not ($dest u0 u1))))
     (not ($doneUnits u0))))
   (not (and (= $mode 1) (= $inputCopy.inputType 0))))
  (not (and (= $mode 1) (not $inputCopy.defined)))))
; the contrary of the claim
(assert
 (and
  (not d1)
  (ite d1 (not $inputCopy.updateWeights) $forwardDone)
  (or (and (= $mode 0) d0) (= $mode 1))
  (not (and (ite (and (= $mode 0) d0) d0 $inputCopy.defined) (not d1)))))
(check-sat)
