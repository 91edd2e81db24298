; Lemma doneHaveSent: `computing(forward) implies all(hasSentForward(u) for u in doneUnits)`
; This obligation: through a step. It must be unsat.
(set-logic ALL)
(declare-sort Unit 0)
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
(declare-fun $dest (Unit Unit) Bool)
(declare-fun $forwardCurrent (Unit Unit) Bool)
(declare-fun $inForward.defined (Unit Unit) Bool)
(declare-fun $isUnit (Unit) Bool)
(declare-fun $source (Unit Unit) Bool)
(define-fun d0 () Bool
 (or
  $input.defined
  (and (= $mode 0) (= $choice!2 0))
  (and $forwardDone (= $mode 0) (= $choice!2 1))
  (and $forwardDone (= $mode 0) (= $choice!2 2))))
(define-fun d1 () Bool (not (and (= $mode 1) (forall ((u7 Unit)) (not ($scheduledUnits u7))))))
(define-fun d2 ((u5 Unit) (u6 Unit)) Bool
 (and (not (and (= $mode 0) d0)) (= $mode 1) d1 (= $inputCopy.inputType 0) ($scheduledUnits u5) ($dest u5 u6)))
(define-fun d3 () Bool (or (and (= $mode 0) (= $choice!2 0)) (= $input.inputType 0)))
(define-fun d4 () Bool
 (not (and (not (and (= $mode 0) d0)) (= $mode 1) (forall ((u7 Unit)) (not ($scheduledUnits u7))))))
(assert (or (= $choice!2 0) (and $forwardDone (= $choice!2 1)) (and $forwardDone (= $choice!2 2))))
(assert (forall ((u0 Unit)) ($isUnit u0)))
; given: idleBetweenPasses
(assert
 (or
  (not (= $mode 0))
  (and (forall ((u1 Unit)) (not ($scheduledUnits u1))) (forall ((u2 Unit)) (not ($doneUnits u2))))))
; given: doneHaveSent
(assert
 (and
  (or
   (forall ((u3 Unit))
    (or
     (forall ((u4 Unit)) (or (and ($forwardCurrent u4 u3) ($inForward.defined u4 u3)) (not ($dest u3 u4))))
     (not ($doneUnits u3))))
   (not (and (= $mode 1) (= $inputCopy.inputType 0))))
  (not (and (= $mode 1) (not $inputCopy.defined)))))
; the contrary of the claim
(assert
 (not
  (or
   (forall ((u5 Unit))
    (or
     (forall ((u6 Unit))
      (or
       (and
        (or ($forwardCurrent u6 u5) (d2 u5 u6))
        (not
         (and
          (= $mode 0)
          (not (and $forwardDone (= $mode 0) (= $choice!2 1)))
          (not (and $forwardDone (= $mode 0) (= $choice!2 2)))
          d0
          d3
          ($isUnit u6)
          ($source u6 u5)))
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
          ($isUnit u6)
          ($source u6 u5)))
        (or (d2 u5 u6) ($inForward.defined u6 u5)))
       (not ($dest u5 u6))))
     (not
      (ite
       (and (not (and (= $mode 0) d0)) (= $mode 1) d1)
       (or ($doneUnits u5) ($scheduledUnits u5))
       (and d4 ($doneUnits u5))))))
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
