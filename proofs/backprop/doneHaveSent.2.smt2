; Lemma doneHaveSent: `computing(forward) implies all(hasSentForward(u) for u in doneUnits)`
; This obligation: through a step. It must be unsat.
(set-logic ALL)
(declare-sort Unit 0)
(declare-fun $isUnit (Unit) Bool)
(declare-fun $dest (Unit Unit) Bool)
(declare-fun $source (Unit Unit) Bool)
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
(declare-fun $retrained () Bool)
(declare-fun $forwardDone () Bool)
(declare-fun $choice!2 () Int)
(declare-fun $scheduledUnits (Unit) Bool)
(declare-fun $doneUnits (Unit) Bool)
(declare-fun $forwardCurrent (Unit Unit) Bool)
(declare-fun $inForward.defined (Unit Unit) Bool)
(define-fun d0 () Bool
 (or
  $input.defined
  (and (= $mode 0) (= $choice!2 0))
  (and $forwardDone (= $mode 0) (= $choice!2 1))
  (and $forwardDone (= $mode 0) (= $choice!2 2))))
(define-fun d1 () Bool (not (and (= $mode 1) (forall ((u11 Unit)) (not ($scheduledUnits u11))))))
(define-fun d2 ((u9 Unit) (u10 Unit)) Bool
 (and
  (not (and (= $mode 0) d0))
  (= $mode 1)
  d1
  (= $inputCopy.inputType 0)
  ($scheduledUnits u9)
  ($dest u9 u10)))
(define-fun d3 () Bool (or (and (= $mode 0) (= $choice!2 0)) (= $input.inputType 0)))
(define-fun d4 () Bool
 (not (and (not (and (= $mode 0) d0)) (= $mode 1) (forall ((u11 Unit)) (not ($scheduledUnits u11))))))
(assert (forall ((u0 Unit)) ($isUnit u0)))
(assert (or (= $choice!2 0) (and $forwardDone (= $choice!2 1)) (and $forwardDone (= $choice!2 2))))
; given: admit linksHaveTwoEnds
(assert
 (and
  (forall ((u1 Unit) (u2 Unit)) (or ($source u2 u1) (not (and ($isUnit u1) ($dest u1 u2)))))
  (forall ((u3 Unit) (u4 Unit)) (or ($dest u4 u3) (not (and ($isUnit u3) ($source u3 u4)))))))
; given: idleBetweenPasses
(assert
 (or
  (not (= $mode 0))
  (and (forall ((u5 Unit)) (not ($scheduledUnits u5))) (forall ((u6 Unit)) (not ($doneUnits u6))))))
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
; given: weightsStand
(assert (or (not $retrained) (not (or $forwardDone (= $mode 1)))))
; the contrary of the claim
(assert
 (not
  (or
   (forall ((u9 Unit))
    (or
     (forall ((u10 Unit))
      (or
       (and
        (or ($forwardCurrent u10 u9) (d2 u9 u10))
        (not
         (and
          (= $mode 0)
          (not (and $forwardDone (= $mode 0) (= $choice!2 1)))
          (not (and $forwardDone (= $mode 0) (= $choice!2 2)))
          d0
          d3
          ($isUnit u10)
          ($source u10 u9)))
        (not
         (and
          $retrained
          (= $mode 0)
          d0
          (not
           (and
            (not (and $forwardDone (= $mode 0) (= $choice!2 1)))
            (not (and $forwardDone (= $mode 0) (= $choice!2 2)))
            d3))
          ($isUnit u10)
          ($source u10 u9)))
        (or (d2 u9 u10) ($inForward.defined u10 u9)))
       (not ($dest u9 u10))))
     (not
      (ite
       (and (not (and (= $mode 0) d0)) (= $mode 1) d1)
       (or ($doneUnits u9) ($scheduledUnits u9))
       (and d4 ($doneUnits u9))))))
   (not
    (and
     d4
     (or (and (= $mode 0) d0) (= $mode 1))
     (=
      (ite
       (and (= $mode 0) d0)
       (ite
        (and $forwardDone (= $mode 0) (= $choice!2 2))
        1
        (ite
         (and $forwardDone (= $mode 0) (= $choice!2 1))
         1
         (ite (and (= $mode 0) (= $choice!2 0)) 0 $input.inputType)))
       $inputCopy.inputType)
      0))))))
(check-sat)
