; Lemma patternIsIn: `forwardDone or mode == computeMode implies all(size(inForwardExt(u)) == 1 for u in inputUnits)`
; This obligation: through a step. It must be unsat.
(set-logic ALL)
(declare-sort Unit 0)
(declare-fun $input.inputType () Int)
; 0 is forward, 1 is backward
(assert (and (<= 0 $input.inputType) (<= $input.inputType 1)))
(declare-fun $input.defined () Bool)
(declare-fun $mode () Int)
; 0 is inputMode, 1 is computeMode
(assert (and (<= 0 $mode) (<= $mode 1)))
(declare-fun $inputCopy.updateWeights () Bool)
(declare-fun $forwardDone () Bool)
(declare-fun $choice!2 () Int)
(declare-fun $scheduledUnits (Unit) Bool)
(declare-fun $inputUnits (Unit) Bool)
(declare-fun $inForwardExt.size (Unit) Int)
(assert (forall ((u3 Unit)) (<= 0 ($inForwardExt.size u3))))
(define-fun d0 () Bool
 (or
  $input.defined
  (and (= $mode 0) (= $choice!2 0))
  (and $forwardDone (= $mode 0) (= $choice!2 1))
  (and $forwardDone (= $mode 0) (= $choice!2 2))))
(define-fun d1 () Bool
 (and (not (and (= $mode 0) d0)) (= $mode 1) (forall ((u2 Unit)) (not ($scheduledUnits u2)))))
(assert (or (= $choice!2 0) (and $forwardDone (= $choice!2 1)) (and $forwardDone (= $choice!2 2))))
; given: patternIsIn
(assert
 (or
  (forall ((u0 Unit)) (or (= ($inForwardExt.size u0) 1) (not ($inputUnits u0))))
  (not (or $forwardDone (= $mode 1)))))
; the contrary of the claim
(assert
 (not
  (or
   (forall ((u1 Unit))
    (or
     (and
      (= $mode 0)
      (not (and $forwardDone (= $mode 0) (= $choice!2 1)))
      (not (and $forwardDone (= $mode 0) (= $choice!2 2)))
      d0
      (or (and (= $mode 0) (= $choice!2 0)) (= $input.inputType 0))
      ($inputUnits u1))
     (= ($inForwardExt.size u1) 1)
     (not ($inputUnits u1))))
   (not
    (or
     (ite d1 (not $inputCopy.updateWeights) $forwardDone)
     (and (not d1) (or (and (= $mode 0) d0) (= $mode 1))))))))
(check-sat)
