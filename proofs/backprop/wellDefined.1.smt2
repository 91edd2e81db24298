; wellDefined: no step is ill defined
; This obligation: in the environment's move. It must be unsat.
(set-logic ALL)
(declare-sort Unit 0)
(declare-fun $mode () Int)
; 0 is inputMode, 1 is computeMode
(assert (and (<= 0 $mode) (<= $mode 1)))
(declare-fun $forwardDone () Bool)
(declare-fun $outputUnits (Unit) Bool)
(declare-fun $output.defined (Unit) Bool)
(declare-fun $reserve (Unit) Bool)
(declare-fun $dest (Unit Unit) Bool)
(declare-fun $inForward.defined (Unit Unit) Bool)
; given: forwardPassLeavesValues
(assert
 (or
  (not $forwardDone)
  (and
   (forall ((u0 Unit) (u1 Unit))
    (or ($inForward.defined u1 u0) (not (and (not ($reserve u0)) ($dest u0 u1)))))
   (forall ((u2 Unit)) (or ($output.defined u2) (not ($outputUnits u2)))))))
; the contrary of the claim
(assert (exists ((u3 Unit)) (and $forwardDone (= $mode 0) ($outputUnits u3) (not ($output.defined u3)))))
(check-sat)
