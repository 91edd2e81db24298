; Lemma doneHaveSent: `computing(forward) implies all(hasSentForward(u) for u in doneUnits)`
; This obligation: through a step. It must be unsat.
(set-logic ALL)
(declare-sort Unit 0)
(declare-fun $input.inputType () Int)
; 0 is forward, 1 is backward
(assert (and (<= 0 $input.inputType) (<= $input.inputType 1)))
(declare-fun $input.task () Int)
; 0 is refresh, 1 is sampling, 2 is counting, 3 is endPattern, 4 is updateWeights
(assert (and (<= 0 $input.task) (<= $input.task 4)))
(declare-fun $input.defined () Bool)
(declare-fun $mode () Int)
; 0 is inputMode, 1 is computeMode
(assert (and (<= 0 $mode) (<= $mode 1)))
(declare-fun $inputCopy.inputType () Int)
; 0 is forward, 1 is backward
(assert (and (<= 0 $inputCopy.inputType) (<= $inputCopy.inputType 1)))
(declare-fun $inputCopy.defined () Bool)
(declare-fun $retrained () Bool)
(declare-fun $refreshedClamped () Bool)
(declare-fun $refreshedClamped.defined () Bool)
(declare-fun $choice!2 () Int)
(declare-fun $scheduledUnits (Unit) Bool)
(declare-fun $doneUnits (Unit) Bool)
(declare-fun $dest (Unit Unit) Bool)
(declare-fun $forwardCurrent (Unit Unit) Bool)
(declare-fun $inForward.defined (Unit Unit) Bool)
(declare-fun $isUnit (Unit) Bool)
(declare-fun $source (Unit Unit) Bool)
(define-fun d0 () Bool (and $refreshedClamped.defined (= $mode 0) (not $refreshedClamped) (= $choice!2 2)))
(define-fun d1 () Bool (and $refreshedClamped $refreshedClamped.defined (= $mode 0) (= $choice!2 3)))
(define-fun d2 () Bool (and $refreshedClamped.defined (= $mode 0) (not $refreshedClamped) (= $choice!2 4)))
(define-fun d3 () Bool (and $refreshedClamped $refreshedClamped.defined (= $mode 0) (= $choice!2 5)))
(define-fun d4 () Bool
 (or
  (and (= $mode 0) (= $choice!2 7))
  (or
   $input.defined
   (and (= $mode 0) (= $choice!2 0))
   (and (= $mode 0) (= $choice!2 1))
   d0
   d1
   d2
   d3
   (and (= $mode 0) (= $choice!2 6)))))
(define-fun d5 () Bool (not (and (= $mode 1) (forall ((u7 Unit)) (not ($scheduledUnits u7))))))
(define-fun d6 ((u5 Unit) (u6 Unit)) Bool
 (and (not (and (= $mode 0) d4)) (= $mode 1) d5 (= $inputCopy.inputType 0) ($scheduledUnits u5) ($dest u5 u6)))
(define-fun d7 () Bool
 (or (and (= $mode 0) (= $choice!2 0)) (and (= $mode 0) (= $choice!2 1)) (= $input.task 0)))
(define-fun d8 () Bool
 (not (and (not (and (= $mode 0) d4)) (= $mode 1) (forall ((u7 Unit)) (not ($scheduledUnits u7))))))
(assert
 (or
  (= $choice!2 0)
  (= $choice!2 1)
  (and $refreshedClamped.defined (not $refreshedClamped) (= $choice!2 2))
  (and $refreshedClamped $refreshedClamped.defined (= $choice!2 3))
  (and $refreshedClamped.defined (not $refreshedClamped) (= $choice!2 4))
  (and $refreshedClamped $refreshedClamped.defined (= $choice!2 5))
  (= $choice!2 6)
  (= $choice!2 7)))
(assert (forall ((u0 Unit)) ($isUnit u0)))
; given: idleBetweenPasses
(assert
 (or
  (not (= $mode 0))
  (and (forall ((u1 Unit)) (not ($scheduledUnits u1))) (forall ((u2 Unit)) (not ($doneUnits u2))))))
; given: doneHaveSent
(assert
 (and
  (not (and (= $mode 1) (not $inputCopy.defined)))
  (or
   (forall ((u3 Unit))
    (or
     (forall ((u4 Unit)) (or (and ($forwardCurrent u4 u3) ($inForward.defined u4 u3)) (not ($dest u3 u4))))
     (not ($doneUnits u3))))
   (not (and (= $mode 1) (= $inputCopy.inputType 0))))))
; the contrary of the claim
(assert
 (not
  (or
   (forall ((u5 Unit))
    (or
     (forall ((u6 Unit))
      (or
       (and
        (or ($forwardCurrent u6 u5) (d6 u5 u6))
        (not
         (and
          (and
           (= $mode 0)
           (not d0)
           (not d1)
           (not d2)
           (not d3)
           (not (and (= $mode 0) (= $choice!2 6)))
           (not (and (= $mode 0) (= $choice!2 7)))
           d4
           d7)
          ($isUnit u6)
          ($source u6 u5)))
        (not
         (and
          $retrained
          (= $mode 0)
          d4
          (not
           (and
            (not d0)
            (not d1)
            (not d2)
            (not d3)
            (not (and (= $mode 0) (= $choice!2 6)))
            (not (and (= $mode 0) (= $choice!2 7)))
            d7))
          ($isUnit u6)
          ($source u6 u5)))
        (or (d6 u5 u6) ($inForward.defined u6 u5)))
       (not ($dest u5 u6))))
     (not
      (ite
       (and (not (and (= $mode 0) d4)) (= $mode 1) d5)
       (or ($doneUnits u5) ($scheduledUnits u5))
       (and d8 ($doneUnits u5))))))
   (not
    (and
     d8
     (or (and (= $mode 0) d4) (= $mode 1))
     (=
      (ite
       (and (= $mode 0) d4)
       (ite
        (and (= $mode 0) (= $choice!2 7))
        1
        (ite
         (and (= $mode 0) (= $choice!2 6))
         1
         (ite
          d3
          1
          (ite
           d2
           1
           (ite
            d1
            0
            (ite
             d0
             0
             (ite
              (and (= $mode 0) (= $choice!2 1))
              0
              (ite (and (= $mode 0) (= $choice!2 0)) 0 $input.inputType))))))))
       $inputCopy.inputType)
      0))))))
(check-sat)
