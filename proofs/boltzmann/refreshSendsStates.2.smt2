; Lemma refreshSendsStates: `doing(refresh) implies all(inForward(u, s) == state(s) for s in doneUnits & neurons for u in dest(s))`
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
(declare-fun $inputCopy.defined () Bool)
(declare-fun $refreshedClamped () Bool)
(declare-fun $refreshedClamped.defined () Bool)
(declare-fun $choice!2 () Int)
(declare-fun $scheduledUnits (Unit) Bool)
(declare-fun $doneUnits (Unit) Bool)
(declare-fun $dest (Unit Unit) Bool)
(declare-fun $forwardCurrent (Unit Unit) Bool)
(declare-fun $inForward.defined (Unit Unit) Bool)
(define-fun d0 () Bool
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
   (and (= $mode 0) (= $choice!2 6)))))
(define-fun d1 () Bool
 (not (and (not (and (= $mode 0) d0)) (= $mode 1) (forall ((u2 Unit)) (not ($scheduledUnits u2))))))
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
; given: doneHaveSent
(assert
 (and
  (not (and (= $mode 1) (not $inputCopy.defined)))
  (or
   (forall ((u0 Unit))
    (or
     (forall ((u1 Unit)) (or (and ($forwardCurrent u1 u0) ($inForward.defined u1 u0)) (not ($dest u0 u1))))
     (not ($doneUnits u0))))
   (not (and (= $mode 1) (= $inputCopy.inputType 0))))))
; the contrary of the claim
(assert
 (and
  d1
  (or (and (= $mode 0) d0) (= $mode 1))
  (not (and (ite (and (= $mode 0) d0) d0 $inputCopy.defined) d1))))
(check-sat)
