; Lemma doneHaveSentBack: `computing(backward) implies all(hasSentBackward(u) for u in doneUnits)`
; This obligation: through a step. It must be unsat.
(set-logic ALL)
(declare-sort Unit 0)
(declare-fun $isUnit (Unit) Bool)
(declare-fun $dest (Unit Unit) Bool)
(declare-fun $source (Unit Unit) Bool)
(declare-fun $kind (Unit) Int)
; 0 is Synapse, 1 is Junction, 2 is Functional
(assert (forall ((u19 Unit)) (and (<= 0 ($kind u19)) (<= ($kind u19) 2))))
(declare-fun $reserve (Unit) Bool)
(declare-fun $some!3 (Unit) Unit)
(declare-fun $input.inputType () Int)
; 0 is forward, 1 is backward
(assert (and (<= 0 $input.inputType) (<= $input.inputType 1)))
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
(declare-fun $doneUnits (Unit) Bool)
(declare-fun $backwardCurrent (Unit Unit) Bool)
(declare-fun $inBackward.defined (Unit Unit) Bool)
(define-fun d0 ((u12 Unit)) Bool
 (forall ((u13 Unit))
  (or ($doneUnits u13) (not (ite (= $inputCopy.inputType 0) ($source u12 u13) ($dest u12 u13))))))
(define-fun d1 () Bool
 (or
  $input.defined
  (and (= $mode 0) (= $choice!2 0))
  (and $forwardDone (= $mode 0) (= $choice!2 1))
  (and $forwardDone (= $mode 0) (= $choice!2 2))))
(define-fun d2 () Bool (not (and (= $mode 1) (forall ((u18 Unit)) (not ($scheduledUnits u18))))))
(define-fun d3 ((u16 Unit) (u17 Unit)) Bool
 (and
  (not (and (= $mode 0) d1))
  (= $mode 1)
  d2
  (not (= $inputCopy.inputType 0))
  ($scheduledUnits u16)
  ($source u16 u17)
  (or (not (= ($kind u16) 0)) ($inBackward.defined u16 ($some!3 u16)))))
(define-fun d4 () Bool
 (not (and (not (and (= $mode 0) d1)) (= $mode 1) (forall ((u18 Unit)) (not ($scheduledUnits u18))))))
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
; given: idleBetweenPasses
(assert
 (or
  (not (= $mode 0))
  (and (forall ((u8 Unit)) (not ($scheduledUnits u8))) (forall ((u9 Unit)) (not ($doneUnits u9))))))
; given: firesOnce
(assert
 (and
  (forall ((u10 Unit)) (not (and ($scheduledUnits u10) ($doneUnits u10))))
  (forall ((u11 Unit)) (or (not ($reserve u11)) (not (or ($scheduledUnits u11) ($doneUnits u11)))))))
; given: readyIsScheduled
(assert
 (and
  (or
   (not (= $mode 1))
   (forall ((u12 Unit))
    (or
     ($reserve u12)
     (ite
      (or ($scheduledUnits u12) ($doneUnits u12))
      (d0 u12)
      (exists ((u13 Unit))
       (not (or ($doneUnits u13) (not (ite (= $inputCopy.inputType 0) ($source u12 u13) ($dest u12 u13))))))))))
  (forall ((u12 Unit)) (not (and (= $mode 1) (not $inputCopy.defined) (not ($reserve u12)))))))
; given: doneHaveSentBack
(assert
 (and
  (not (and (= $mode 1) (not $inputCopy.defined)))
  (or
   (forall ((u14 Unit))
    (or
     (forall ((u15 Unit))
      (or (and ($backwardCurrent u15 u14) ($inBackward.defined u15 u14)) (not ($source u14 u15))))
     (not ($doneUnits u14))))
   (not (and (= $mode 1) (= $inputCopy.inputType 1))))))
; the contrary of the claim
(assert
 (not
  (or
   (forall ((u16 Unit))
    (or
     (forall ((u17 Unit))
      (or
       (and
        (or ($backwardCurrent u17 u16) (d3 u16 u17))
        (not
         (and
          (= $mode 0)
          d1
          (or
           (and $forwardDone (= $mode 0) (= $choice!2 1))
           (and $forwardDone (= $mode 0) (= $choice!2 2))
           (and (not (and (= $mode 0) (= $choice!2 0))) (= $input.inputType 1)))
          ($source u16 u17)
          ($isUnit u16)))
        (or (d3 u16 u17) ($inBackward.defined u17 u16)))
       (not ($source u16 u17))))
     (not
      (ite
       (and (not (and (= $mode 0) d1)) (= $mode 1) d2)
       (or ($doneUnits u16) ($scheduledUnits u16))
       (and d4 ($doneUnits u16))))))
   (not
    (and
     d4
     (or (and (= $mode 0) d1) (= $mode 1))
     (=
      (ite
       (and (= $mode 0) d1)
       (ite
        (and $forwardDone (= $mode 0) (= $choice!2 2))
        1
        (ite
         (and $forwardDone (= $mode 0) (= $choice!2 1))
         1
         (ite (and (= $mode 0) (= $choice!2 0)) 0 $input.inputType)))
       $inputCopy.inputType)
      1))))))
(check-sat)
