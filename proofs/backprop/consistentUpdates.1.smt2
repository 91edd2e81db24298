; consistentUpdates: no step gives a location two values
; This obligation: in the environment's move. It must be unsat.
(set-logic ALL)
(declare-sort Unit 0)
(declare-fun $mode () Int)
; 0 is inputMode, 1 is computeMode
(assert (and (<= 0 $mode) (<= $mode 1)))
(declare-fun $forwardDone () Bool)
(declare-fun $choice!2 () Int)
(assert (or (= $choice!2 0) (and $forwardDone (= $choice!2 1)) (and $forwardDone (= $choice!2 2))))
; the contrary of the claim
(assert
 (or
  (and $forwardDone (= $mode 0) (= $choice!2 0) (= $choice!2 1))
  (and $forwardDone (= $mode 0) (= $choice!2 0) (= $choice!2 2))
  (and $forwardDone (= $mode 0) (= $choice!2 1) (= $choice!2 2))))
(check-sat)
