; wellDefined: no step is ill defined
; This obligation: in a step. It must be unsat.
(set-logic ALL)
(declare-sort Unit 0)
(declare-fun $isUnit (Unit) Bool)
(declare-fun $dest (Unit Unit) Bool)
(declare-fun $source (Unit Unit) Bool)
(declare-fun $kind (Unit) Int)
; 0 is Synapse, 1 is Junction, 2 is Functional
(assert (forall ((u16 Unit)) (and (<= 0 ($kind u16)) (<= ($kind u16) 2))))
(declare-fun $reserve (Unit) Bool)
(declare-fun $some!3 (Unit) Unit)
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
(declare-fun $inBackward.defined (Unit Unit) Bool)
(declare-fun $doneUnits (Unit) Bool)
(declare-fun $backwardCurrent (Unit Unit) Bool)
(define-fun d0 ((u10 Unit)) Bool
 (forall ((u11 Unit))
  (or ($doneUnits u11) (not (ite (= $inputCopy.inputType 0) ($source u10 u11) ($dest u10 u11))))))
(assert (forall ((u0 Unit)) ($isUnit u0)))
(assert (forall ((u1 Unit) (u2 Unit)) (or ($dest u1 ($some!3 u1)) (not ($dest u1 u2)))))
(assert (or (= $choice!2 0) (and $forwardDone (= $choice!2 1)) (and $forwardDone (= $choice!2 2))))
; given: admit linksHaveTwoEnds
(assert
 (and
  (forall ((u3 Unit) (u4 Unit)) (or ($source u4 u3) (not (and ($isUnit u3) ($dest u3 u4)))))
  (forall ((u5 Unit) (u6 Unit)) (or ($dest u6 u5) (not (and ($isUnit u5) ($source u5 u6)))))))
; given: admit oneDestination
(assert
 (forall ((u1 Unit))
  (or
   (and ($dest u1 ($some!3 u1)) (forall ((u7 Unit)) (or (= ($some!3 u1) u7) (not ($dest u1 u7)))))
   (not (and (= ($kind u1) 0) (not ($reserve u1)))))))
; given: firesOnce
(assert
 (and
  (forall ((u8 Unit)) (not (and ($scheduledUnits u8) ($doneUnits u8))))
  (forall ((u9 Unit)) (or (not ($reserve u9)) (not (or ($scheduledUnits u9) ($doneUnits u9)))))))
; given: readyIsScheduled
(assert
 (and
  (or
   (not (= $mode 1))
   (forall ((u10 Unit))
    (or
     ($reserve u10)
     (ite
      (or ($scheduledUnits u10) ($doneUnits u10))
      (d0 u10)
      (exists ((u11 Unit))
       (not (or ($doneUnits u11) (not (ite (= $inputCopy.inputType 0) ($source u10 u11) ($dest u10 u11))))))))))
  (forall ((u10 Unit)) (not (and (= $mode 1) (not $inputCopy.defined) (not ($reserve u10)))))))
; given: doneHaveSentBack
(assert
 (and
  (not (and (= $mode 1) (not $inputCopy.defined)))
  (or
   (forall ((u12 Unit))
    (or
     (forall ((u13 Unit))
      (or (and ($backwardCurrent u13 u12) ($inBackward.defined u13 u12)) (not ($source u12 u13))))
     (not ($doneUnits u12))))
   (not (and (= $mode 1) (= $inputCopy.inputType 1))))))
; the contrary of the claim
(assert
 (exists ((u14 Unit))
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
   (not (and (= $mode 1) (forall ((u15 Unit)) (not ($scheduledUnits u15)))))
   ($scheduledUnits u14)
   (= ($kind u14) 0)
   (not (= $inputCopy.inputType 0))
   (not (or (not (= ($kind u14) 0)) ($inBackward.defined u14 ($some!3 u14)))))))
(check-sat)
