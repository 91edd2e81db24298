; wellDefined: no step is ill defined
; This obligation: in a step. It must be unsat.
(set-logic ALL)
(declare-sort Unit 0)
(declare-fun $isUnit (Unit) Bool)
(declare-fun $dest (Unit Unit) Bool)
(declare-fun $source (Unit Unit) Bool)
(declare-fun $reserve (Unit) Bool)
(declare-fun $outputUnits (Unit) Bool)
(declare-fun $kind (Unit) Int)
; 0 is Synapse, 1 is Junction, 2 is Functional
(assert (forall ((u19 Unit)) (and (<= 0 ($kind u19)) (<= ($kind u19) 2))))
(declare-fun $inputUnits (Unit) Bool)
(declare-fun $some!2 (Unit) Unit)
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
(declare-fun $inForward.defined (Unit Unit) Bool)
(declare-fun $doneUnits (Unit) Bool)
(declare-fun $output.defined (Unit) Bool)
(define-fun d0 ((u17 Unit)) Bool (not (or ($inputUnits u17) ($inForward.defined u17 ($some!2 u17)))))
(define-fun d1 () Bool
 (not
  (and
   (= $mode 0)
   (or
    $input.defined
    (and (= $mode 0) (= $choice!2 0))
    (and $forwardDone (= $mode 0) (= $choice!2 1))
    (and $forwardDone (= $mode 0) (= $choice!2 2))))))
(define-fun d2 () Bool (not (and (= $mode 1) (forall ((u18 Unit)) (not ($scheduledUnits u18))))))
(assert (forall ((u0 Unit)) ($isUnit u0)))
(assert (forall ((u1 Unit) (u2 Unit)) (or ($source u1 ($some!2 u1)) (not ($source u1 u2)))))
(assert (or (= $choice!2 0) (and $forwardDone (= $choice!2 1)) (and $forwardDone (= $choice!2 2))))
; given: admit linksHaveTwoEnds
(assert
 (and
  (forall ((u3 Unit) (u4 Unit)) (or ($source u4 u3) (not (and ($isUnit u3) ($dest u3 u4)))))
  (forall ((u5 Unit) (u6 Unit)) (or ($dest u6 u5) (not (and ($isUnit u5) ($source u5 u6)))))))
; given: admit reserveStandsApart
(assert
 (and
  (forall ((u7 Unit))
   (or ($reserve u7) (forall ((u8 Unit)) (not (and (or ($source u7 u8) ($dest u7 u8)) ($reserve u8))))))
  (forall ((u9 Unit)) (or (not ($reserve u9)) (not ($outputUnits u9))))))
; given: admit oneSource
(assert
 (forall ((u10 Unit))
  (or
   (and ($source u10 ($some!2 u10)) (forall ((u11 Unit)) (or (= ($some!2 u10) u11) (not ($source u10 u11)))))
   (not (and (not ($reserve u10)) (not (= ($kind u10) 1)) (not ($inputUnits u10)))))))
; given: inputStaysLegal
(assert
 (or
  (not (= $mode 1))
  (and $inputCopy.defined (ite (= $inputCopy.inputType 0) (not $inputCopy.updateWeights) $forwardDone))))
; given: firesOnce
(assert
 (and
  (forall ((u12 Unit)) (not (and ($scheduledUnits u12) ($doneUnits u12))))
  (forall ((u13 Unit)) (or (not ($reserve u13)) (not (or ($scheduledUnits u13) ($doneUnits u13)))))))
; given: forwardPassLeavesValues
(assert
 (or
  (not $forwardDone)
  (and
   (forall ((u14 Unit) (u15 Unit))
    (or ($inForward.defined u15 u14) (not (and (not ($reserve u14)) ($dest u14 u15)))))
   (forall ((u16 Unit)) (or ($output.defined u16) (not ($outputUnits u16)))))))
; the contrary of the claim
(assert
 (or
  (exists ((u17 Unit))
   (and
    (d0 u17)
    (and
     d1
     (= $mode 1)
     d2
     ($scheduledUnits u17)
     (not (= ($kind u17) 0))
     (not (= ($kind u17) 1))
     (= ($kind u17) 2)
     (not (= $inputCopy.inputType 0)))))
  (exists ((u17 Unit))
   (and d1 (= $mode 1) d2 ($scheduledUnits u17) (= ($kind u17) 0) (d0 u17) (not (= $inputCopy.inputType 0))))))
(check-sat)
