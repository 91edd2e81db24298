; Lemma backwardSchedule: `computing(backward) implies (if doing(counting) and not neurons <= doneUnits then doneUnits == {} and scheduledUnits == neurons else scheduledUnits <= owners)`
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
(define-fun d6 () Bool (not (and (ite (and (= $mode 0) d4) d4 $inputCopy.defined) d5)))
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
 (or
  (and d5 (or (and (= $mode 0) d4) (= $mode 1)) d6)
  (and
   d5
   (or (and (= $mode 0) d4) (= $mode 1))
   d6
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
    1))))
(check-sat)
