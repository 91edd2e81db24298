; Lemma inputStaysLegal: `mode == computeMode implies inputCopy != undef and legal(inputCopy)`
; This obligation: through a step. It must be unsat.
(set-logic ALL)
(declare-sort Unit 0)
(declare-fun $input.inputType () Int)
; 0 is forward, 1 is backward
(assert (and (<= 0 $input.inputType) (<= $input.inputType 1)))
(declare-fun $input.task () Int)
; 0 is refresh, 1 is sampling, 2 is counting, 3 is endPattern, 4 is updateWeights
(assert (and (<= 0 $input.task) (<= $input.task 4)))
(declare-fun $input.clamped () Bool)
(declare-fun $input.defined () Bool)
(declare-fun $mode () Int)
; 0 is inputMode, 1 is computeMode
(assert (and (<= 0 $mode) (<= $mode 1)))
(declare-fun $inputCopy.inputType () Int)
; 0 is forward, 1 is backward
(assert (and (<= 0 $inputCopy.inputType) (<= $inputCopy.inputType 1)))
(declare-fun $inputCopy.task () Int)
; 0 is refresh, 1 is sampling, 2 is counting, 3 is endPattern, 4 is updateWeights
(assert (and (<= 0 $inputCopy.task) (<= $inputCopy.task 4)))
(declare-fun $inputCopy.clamped () Bool)
(declare-fun $inputCopy.defined () Bool)
(declare-fun $refreshedClamped () Bool)
(declare-fun $refreshedClamped.defined () Bool)
(declare-fun $choice!2 () Int)
(declare-fun $scheduledUnits (Unit) Bool)
(declare-fun $doneUnits (Unit) Bool)
(declare-fun $dest (Unit Unit) Bool)
(declare-fun $forwardCurrent (Unit Unit) Bool)
(declare-fun $inForward.defined (Unit Unit) Bool)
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
(define-fun d5 () Bool
 (not (and (not (and (= $mode 0) d4)) (= $mode 1) (forall ((u2 Unit)) (not ($scheduledUnits u2))))))
(define-fun d6 () Int
 (ite
  (and (= $mode 0) d4)
  (ite
   (and (= $mode 0) (= $choice!2 7))
   4
   (ite
    (and (= $mode 0) (= $choice!2 6))
    3
    (ite
     d3
     2
     (ite
      d2
      2
      (ite
       d1
       1
       (ite
        d0
        1
        (ite (and (= $mode 0) (= $choice!2 1)) 0 (ite (and (= $mode 0) (= $choice!2 0)) 0 $input.task))))))))
  $inputCopy.task))
(define-fun d7 () Bool
 (and
  (not (and (= $mode 0) d4))
  (= $mode 1)
  (forall ((u2 Unit)) (not ($scheduledUnits u2)))
  (= $inputCopy.task 0)))
(define-fun d8 () Bool
 (ite
  (and (= $mode 0) d4)
  (and
   (or
    d3
    (and
     (or
      d1
      (and
       (or (and (= $mode 0) (= $choice!2 1)) (and $input.clamped (not (and (= $mode 0) (= $choice!2 0)))))
       (not d0)))
     (not d2)))
   (not (and (= $mode 0) (= $choice!2 6)))
   (not (and (= $mode 0) (= $choice!2 7))))
  $inputCopy.clamped))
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
; given: inputStaysLegal
(assert
 (or
  (not (= $mode 1))
  (and
   $inputCopy.defined
   (= $inputCopy.inputType (ite (or (= $inputCopy.task 0) (= $inputCopy.task 1)) 0 1))
   (ite
    (or (= $inputCopy.task 2) (= $inputCopy.task 1))
    (and $refreshedClamped.defined (ite $inputCopy.clamped $refreshedClamped (not $refreshedClamped)))
    (or (= $inputCopy.task 0) (not $inputCopy.clamped))))))
; given: doneHaveSent
(assert
 (and
  (not (and (= $mode 1) (not $inputCopy.defined)))
  (or
   (forall ((u0 Unit))
    (or
     (forall ((u1 Unit)) (or (and ($forwardCurrent u1 u0) ($inForward.defined u1 u0)) (not ($dest u0 u1))))
     (not ($doneUnits u0))))
   (not (and (= $mode 1) (= $inputCopy.inputType 0))))))
; the contrary of the claim
(assert
 (not
  (or
   (and
    (ite (and (= $mode 0) d4) d4 $inputCopy.defined)
    d5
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
     (ite (or (= d6 0) (= d6 1)) 0 1))
    (ite
     (or (= d6 1) (= d6 2))
     (and
      (or $refreshedClamped.defined d7)
      (not
       (and
        (not (and (= $mode 0) d4))
        (= $mode 1)
        (forall ((u2 Unit)) (not ($scheduledUnits u2)))
        (= $inputCopy.task 4)))
      (ite
       d8
       (ite d7 $inputCopy.clamped $refreshedClamped)
       (not (ite d7 $inputCopy.clamped $refreshedClamped))))
     (or (= d6 0) (not d8))))
   (not (and d5 (or (and (= $mode 0) d4) (= $mode 1)))))))
(check-sat)
