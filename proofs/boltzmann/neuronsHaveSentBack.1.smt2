; Lemma neuronsHaveSentBack: `computing(backward) implies all(hasSentBackward(u) for u in doneUnits & neurons)`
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
(declare-fun $kind (Unit) Int)
; 0 is Synapse, 1 is Neuron
(assert (forall ((u8 Unit)) (and (<= 0 ($kind u8)) (<= ($kind u8) 1))))
(declare-fun $reserve (Unit) Bool)
(declare-fun $source (Unit Unit) Bool)
(declare-fun $backwardCurrent (Unit Unit) Bool)
(declare-fun $inBackward.defined (Unit Unit) Bool)
(declare-fun $isUnit (Unit) Bool)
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
 (not (and (not (and (= $mode 0) d4)) (= $mode 1) (forall ((u5 Unit)) (not ($scheduledUnits u5))))))
(define-fun d6 () Bool (not (and (= $mode 1) (forall ((u5 Unit)) (not ($scheduledUnits u5))))))
(define-fun d7 ((u6 Unit) (u7 Unit)) Bool
 (and
  (not (and (= $mode 0) d4))
  (= $mode 1)
  d6
  (not (= $inputCopy.inputType 0))
  ($scheduledUnits u6)
  ($source u6 u7)
  (or (= ($kind u6) 1) (not (= ($kind u6) 0)))))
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
; given: neuronsHaveSentBack
(assert
 (and
  (not (and (= $mode 1) (not $inputCopy.defined)))
  (or
   (not (and (= $mode 1) (= $inputCopy.inputType 1)))
   (forall ((u3 Unit))
    (or
     (forall ((u4 Unit))
      (or (and ($backwardCurrent u4 u3) ($inBackward.defined u4 u3)) (not ($source u3 u4))))
     (not (and ($doneUnits u3) (= ($kind u3) 1) (not ($reserve u3)))))))))
; the contrary of the claim
(assert
 (not
  (or
   (not
    (and
     d5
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
      1)))
   (forall ((u6 Unit))
    (or
     (forall ((u7 Unit))
      (or
       (and
        (or ($backwardCurrent u7 u6) (d7 u6 u7))
        (not
         (and
          (= $mode 0)
          d4
          (or
           d2
           d3
           (and (= $mode 0) (= $choice!2 6))
           (and (= $mode 0) (= $choice!2 7))
           (and
            (not (and (= $mode 0) (= $choice!2 0)))
            (not (and (= $mode 0) (= $choice!2 1)))
            (not d0)
            (not d1)
            (= $input.inputType 1)))
          ($source u6 u7)
          ($isUnit u6)))
        (or (d7 u6 u7) ($inBackward.defined u7 u6)))
       (not ($source u6 u7))))
     (not
      (and
       (ite
        (and (not (and (= $mode 0) d4)) (= $mode 1) d6)
        (or ($doneUnits u6) ($scheduledUnits u6))
        (and d5 ($doneUnits u6)))
       (= ($kind u6) 1)
       (not ($reserve u6)))))))))
(check-sat)
