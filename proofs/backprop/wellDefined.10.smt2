; wellDefined: no step is ill defined
; This obligation: in a step. It must be unsat.
(set-logic ALL)
(declare-sort Unit 0)
(declare-fun $isUnit (Unit) Bool)
(declare-fun $dest (Unit Unit) Bool)
(declare-fun $source (Unit Unit) Bool)
(declare-fun $reserve (Unit) Bool)
(declare-fun $kind (Unit) Int)
; 0 is Synapse, 1 is Junction, 2 is Functional
(assert (forall ((u17 Unit)) (and (<= 0 ($kind u17)) (<= ($kind u17) 2))))
(declare-fun $inputUnits (Unit) Bool)
(declare-fun $some!2 (Unit) Unit)
(declare-fun $input.defined () Bool)
(declare-fun $mode () Int)
; 0 is inputMode, 1 is computeMode
(assert (and (<= 0 $mode) (<= $mode 1)))
(declare-fun $inputCopy.inputType () Int)
; 0 is forward, 1 is backward
(assert (and (<= 0 $inputCopy.inputType) (<= $inputCopy.inputType 1)))
(declare-fun $inputCopy.defined () Bool)
(declare-fun $forwardDone () Bool)
(declare-fun $choice!2 () Int)
(declare-fun $scheduledUnits (Unit) Bool)
(declare-fun $inForward.defined (Unit Unit) Bool)
(declare-fun $doneUnits (Unit) Bool)
(declare-fun $forwardCurrent (Unit Unit) Bool)
(define-fun d0 ((u13 Unit)) Bool
 (forall ((u14 Unit))
  (or ($doneUnits u14) (not (ite (= $inputCopy.inputType 0) ($source u13 u14) ($dest u13 u14))))))
(define-fun d1 () Bool
 (not
  (and
   (= $mode 0)
   (or
    $input.defined
    (and (= $mode 0) (= $choice!2 0))
    (and $forwardDone (= $mode 0) (= $choice!2 1))
    (and $forwardDone (= $mode 0) (= $choice!2 2))))))
(define-fun d2 () Bool (not (and (= $mode 1) (forall ((u16 Unit)) (not ($scheduledUnits u16))))))
(define-fun d3 ((u15 Unit)) Bool (not (or ($inputUnits u15) ($inForward.defined u15 ($some!2 u15)))))
(assert (forall ((u0 Unit)) ($isUnit u0)))
(assert (forall ((u1 Unit) (u2 Unit)) (or ($source u1 ($some!2 u1)) (not ($source u1 u2)))))
(assert (or (= $choice!2 0) (and $forwardDone (= $choice!2 1)) (and $forwardDone (= $choice!2 2))))
; given: admit linksHaveTwoEnds
(assert
 (and
  (forall ((u3 Unit) (u4 Unit)) (or ($source u4 u3) (not (and ($isUnit u3) ($dest u3 u4)))))
  (forall ((u5 Unit) (u6 Unit)) (or ($dest u6 u5) (not (and ($isUnit u5) ($source u5 u6)))))))
; given: admit oneSource
(assert
 (forall ((u7 Unit))
  (or
   (and ($source u7 ($some!2 u7)) (forall ((u8 Unit)) (or (= ($some!2 u7) u8) (not ($source u7 u8)))))
   (not (and (not ($reserve u7)) (not (= ($kind u7) 1)) (not ($inputUnits u7)))))))
; given: firesOnce
(assert
 (and
  (forall ((u9 Unit)) (not (and ($scheduledUnits u9) ($doneUnits u9))))
  (forall ((u10 Unit)) (or (not ($reserve u10)) (not (or ($scheduledUnits u10) ($doneUnits u10)))))))
; given: doneHaveSent
(assert
 (and
  (or
   (forall ((u11 Unit))
    (or
     (forall ((u12 Unit))
      (or (and ($forwardCurrent u12 u11) ($inForward.defined u12 u11)) (not ($dest u11 u12))))
     (not ($doneUnits u11))))
   (not (and (= $mode 1) (= $inputCopy.inputType 0))))
  (not (and (= $mode 1) (not $inputCopy.defined)))))
; given: readyIsScheduled
(assert
 (and
  (or
   (not (= $mode 1))
   (forall ((u13 Unit))
    (or
     ($reserve u13)
     (ite
      (or ($scheduledUnits u13) ($doneUnits u13))
      (d0 u13)
      (exists ((u14 Unit))
       (not (or ($doneUnits u14) (not (ite (= $inputCopy.inputType 0) ($source u13 u14) ($dest u13 u14))))))))))
  (forall ((u13 Unit)) (not (and (= $mode 1) (not $inputCopy.defined) (not ($reserve u13)))))))
; the contrary of the claim
(assert
 (or
  (exists ((u15 Unit))
   (and d1 (= $mode 1) d2 ($scheduledUnits u15) (= $inputCopy.inputType 0) (= ($kind u15) 0) (d3 u15)))
  (exists ((u15 Unit))
   (and
    (d3 u15)
    (and
     d1
     (= $mode 1)
     d2
     ($scheduledUnits u15)
     (= $inputCopy.inputType 0)
     (not (= ($kind u15) 0))
     (not (= ($kind u15) 1))
     (= ($kind u15) 2))))))
(check-sat)
