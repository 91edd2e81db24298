; wellDefined: no step is ill defined
; This obligation: in a step. It must be unsat.
(set-logic ALL)
(declare-sort Unit 0)
(declare-fun $isUnit (Unit) Bool)
(declare-fun $dest (Unit Unit) Bool)
(declare-fun $source (Unit Unit) Bool)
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
(declare-fun $kind (Unit) Int)
; 0 is Synapse, 1 is Junction, 2 is Functional
(assert (forall ((u14 Unit)) (and (<= 0 ($kind u14)) (<= ($kind u14) 2))))
(declare-fun $inForward.defined (Unit Unit) Bool)
(declare-fun $doneUnits (Unit) Bool)
(declare-fun $reserve (Unit) Bool)
(declare-fun $forwardCurrent (Unit Unit) Bool)
(define-fun d0 ((u9 Unit)) Bool
 (forall ((u10 Unit))
  (or ($doneUnits u10) (not (ite (= $inputCopy.inputType 0) ($source u9 u10) ($dest u9 u10))))))
(assert (forall ((u0 Unit)) ($isUnit u0)))
(assert (or (= $choice!2 0) (and $forwardDone (= $choice!2 1)) (and $forwardDone (= $choice!2 2))))
; given: admit linksHaveTwoEnds
(assert
 (and
  (forall ((u1 Unit) (u2 Unit)) (or ($source u2 u1) (not (and ($isUnit u1) ($dest u1 u2)))))
  (forall ((u3 Unit) (u4 Unit)) (or ($dest u4 u3) (not (and ($isUnit u3) ($source u3 u4)))))))
; given: firesOnce
(assert
 (and
  (forall ((u5 Unit)) (not (and ($scheduledUnits u5) ($doneUnits u5))))
  (forall ((u6 Unit)) (or (not ($reserve u6)) (not (or ($scheduledUnits u6) ($doneUnits u6)))))))
; given: doneHaveSent
(assert
 (and
  (or
   (forall ((u7 Unit))
    (or
     (forall ((u8 Unit)) (or (and ($forwardCurrent u8 u7) ($inForward.defined u8 u7)) (not ($dest u7 u8))))
     (not ($doneUnits u7))))
   (not (and (= $mode 1) (= $inputCopy.inputType 0))))
  (not (and (= $mode 1) (not $inputCopy.defined)))))
; given: readyIsScheduled
(assert
 (and
  (or
   (not (= $mode 1))
   (forall ((u9 Unit))
    (or
     ($reserve u9)
     (ite
      (or ($scheduledUnits u9) ($doneUnits u9))
      (d0 u9)
      (exists ((u10 Unit))
       (not (or ($doneUnits u10) (not (ite (= $inputCopy.inputType 0) ($source u9 u10) ($dest u9 u10))))))))))
  (forall ((u9 Unit)) (not (and (= $mode 1) (not $inputCopy.defined) (not ($reserve u9)))))))
; the contrary of the claim
(assert
 (exists ((u11 Unit) (u12 Unit))
  (and
   (and
    (not
     (and
      (= $mode 0)
      (or
       $input.defined
       (and (= $mode 0) (= $choice!2 0))
       (and $forwardDone (= $mode 0) (= $choice!2 1))
       (and $forwardDone (= $mode 0) (= $choice!2 2)))))
    (= $mode 1)
    (not (and (= $mode 1) (forall ((u13 Unit)) (not ($scheduledUnits u13)))))
    ($scheduledUnits u11)
    (= $inputCopy.inputType 0)
    (not (= ($kind u11) 0))
    (= ($kind u11) 1)
    ($source u11 u12))
   (not ($inForward.defined u11 u12)))))
(check-sat)
