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
(assert (forall ((u15 Unit)) (and (<= 0 ($kind u15)) (<= ($kind u15) 2))))
(declare-fun $inBackward.defined (Unit Unit) Bool)
(declare-fun $doneUnits (Unit) Bool)
(declare-fun $reserve (Unit) Bool)
(declare-fun $backwardCurrent (Unit Unit) Bool)
(define-fun d0 ((u7 Unit)) Bool
 (forall ((u8 Unit))
  (or ($doneUnits u8) (not (ite (= $inputCopy.inputType 0) ($source u7 u8) ($dest u7 u8))))))
(define-fun d1 () Bool
 (not
  (and
   (= $mode 0)
   (or
    $input.defined
    (and (= $mode 0) (= $choice!2 0))
    (and $forwardDone (= $mode 0) (= $choice!2 1))
    (and $forwardDone (= $mode 0) (= $choice!2 2))))))
(define-fun d2 () Bool (not (and (= $mode 1) (forall ((u13 Unit)) (not ($scheduledUnits u13))))))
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
; given: readyIsScheduled
(assert
 (and
  (or
   (not (= $mode 1))
   (forall ((u7 Unit))
    (or
     ($reserve u7)
     (ite
      (or ($scheduledUnits u7) ($doneUnits u7))
      (d0 u7)
      (exists ((u8 Unit))
       (not (or ($doneUnits u8) (not (ite (= $inputCopy.inputType 0) ($source u7 u8) ($dest u7 u8))))))))))
  (forall ((u7 Unit)) (not (and (= $mode 1) (not $inputCopy.defined) (not ($reserve u7)))))))
; given: doneHaveSentBack
(assert
 (and
  (not (and (= $mode 1) (not $inputCopy.defined)))
  (or
   (forall ((u9 Unit))
    (or
     (forall ((u10 Unit))
      (or (and ($backwardCurrent u10 u9) ($inBackward.defined u10 u9)) (not ($source u9 u10))))
     (not ($doneUnits u9))))
   (not (and (= $mode 1) (= $inputCopy.inputType 1))))))
; the contrary of the claim
(assert
 (or
  (exists ((u11 Unit) (u12 Unit))
   (and
    (and
     d1
     (= $mode 1)
     d2
     ($scheduledUnits u11)
     (not (= ($kind u11) 0))
     (= ($kind u11) 1)
     (not (= $inputCopy.inputType 0))
     ($dest u11 u12))
    (not ($inBackward.defined u11 u12))))
  (exists ((u11 Unit) (u14 Unit))
   (and
    (and
     d1
     (= $mode 1)
     d2
     ($scheduledUnits u11)
     (not (= ($kind u11) 0))
     (not (= ($kind u11) 1))
     (= ($kind u11) 2)
     (not (= $inputCopy.inputType 0)))
    ($dest u11 u14)
    (not ($inBackward.defined u11 u14))))))
(check-sat)
