; freshInputs: every assertion of this name holds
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
(assert (forall ((u18 Unit)) (and (<= 0 ($kind u18)) (<= ($kind u18) 2))))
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
(declare-fun $forwardCurrent (Unit Unit) Bool)
(declare-fun $doneUnits (Unit) Bool)
(define-fun d0 () Bool
 (not
  (and
   (= $mode 0)
   (or
    $input.defined
    (and (= $mode 0) (= $choice!2 0))
    (and $forwardDone (= $mode 0) (= $choice!2 1))
    (and $forwardDone (= $mode 0) (= $choice!2 2))))))
(define-fun d1 () Bool (not (and (= $mode 1) (forall ((u17 Unit)) (not ($scheduledUnits u17))))))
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
; given: forwardPassStands
(assert
 (and
  (or
   (forall ((u14 Unit) (u15 Unit))
    (or ($forwardCurrent u15 u14) (not (and (not ($reserve u14)) ($dest u14 u15)))))
   (not (and $forwardDone (not (and (= $mode 1) (= $inputCopy.inputType 0))))))
  (not (and $forwardDone (= $mode 1) (not $inputCopy.defined)))))
; the contrary of the claim
(assert
 (or
  (exists ((u16 Unit))
   (and
    (not ($inputUnits u16))
    (not ($forwardCurrent u16 ($some!2 u16)))
    (and
     d0
     (= $mode 1)
     d1
     ($scheduledUnits u16)
     (not (= ($kind u16) 0))
     (not (= ($kind u16) 1))
     (= ($kind u16) 2)
     (not (= $inputCopy.inputType 0)))))
  (exists ((u16 Unit))
   (and
    d0
    (= $mode 1)
    d1
    ($scheduledUnits u16)
    (= ($kind u16) 0)
    (not ($inputUnits u16))
    (not ($forwardCurrent u16 ($some!2 u16)))
    (not (= $inputCopy.inputType 0))))))
(check-sat)
