; Lemma refreshStands: `refreshedClamped != undef and not doing(refresh) implies all(hasSentForward(u) for u in liveUnits) and all(relayed(u) or (doing(sampling) and u in scheduledUnits) for u in Synapse - reserve)`
; This obligation: through a step. It must be unsat.
(set-logic ALL)
(declare-sort Unit 0)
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
(declare-fun $inputCopy.task () Int)
; 0 is refresh, 1 is sampling, 2 is counting, 3 is endPattern, 4 is updateWeights
(assert (and (<= 0 $inputCopy.task) (<= $inputCopy.task 4)))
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
(declare-fun $reserve (Unit) Bool)
(declare-fun $isUnit (Unit) Bool)
(declare-fun $source (Unit Unit) Bool)
(declare-fun $kind (Unit) Int)
; 0 is Synapse, 1 is Neuron
(assert (forall ((u10 Unit)) (and (<= 0 ($kind u10)) (<= ($kind u10) 1))))
(declare-fun $relayed (Unit) Bool)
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
 (not (and (not (and (= $mode 0) d4)) (= $mode 1) (forall ((u4 Unit)) (not ($scheduledUnits u4))))))
(define-fun d6 () Bool
 (or
  $refreshedClamped.defined
  (and
   (not (and (= $mode 0) d4))
   (= $mode 1)
   (forall ((u4 Unit)) (not ($scheduledUnits u4)))
   (= $inputCopy.task 0))))
(define-fun d7 () Bool
 (not
  (and
   (not (and (= $mode 0) d4))
   (= $mode 1)
   (forall ((u4 Unit)) (not ($scheduledUnits u4)))
   (= $inputCopy.task 4))))
(define-fun d8 () Bool (not (and (ite (and (= $mode 0) d4) d4 $inputCopy.defined) d5)))
(define-fun d9 () Bool (not (and (= $mode 1) (forall ((u4 Unit)) (not ($scheduledUnits u4))))))
(define-fun d10 ((u5 Unit) (u6 Unit)) Bool
 (and (not (and (= $mode 0) d4)) (= $mode 1) d9 (= $inputCopy.inputType 0) ($dest u5 u6) ($scheduledUnits u5)))
(define-fun d11 () Bool
 (or (and (= $mode 0) (= $choice!2 0)) (and (= $mode 0) (= $choice!2 1)) (= $input.task 0)))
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
; given: doneHaveSent
(assert
 (and
  (not (and (= $mode 1) (not $inputCopy.defined)))
  (or
   (forall ((u1 Unit))
    (or
     (forall ((u2 Unit)) (or (and ($forwardCurrent u2 u1) ($inForward.defined u2 u1)) (not ($dest u1 u2))))
     (not ($doneUnits u1))))
   (not (and (= $mode 1) (= $inputCopy.inputType 0))))))
; the contrary of the claim
(assert
 (exists ((u3 Unit))
  (or
   (and d5 d6 d7 (or (and (= $mode 0) d4) (= $mode 1)) d8)
   (and
    d5
    d6
    d7
    (or (and (= $mode 0) d4) (= $mode 1))
    d8
    (not
     (and
      d5
      (or (and (= $mode 0) d4) (= $mode 1))
      (=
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
        $inputCopy.task)
       0)))
    (forall ((u5 Unit))
     (or
      ($reserve u5)
      (forall ((u6 Unit))
       (or
        (and
         (or ($forwardCurrent u6 u5) (d10 u5 u6))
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
            d11)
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
             d11))
           ($isUnit u6)
           ($source u6 u5)))
         (or (d10 u5 u6) ($inForward.defined u6 u5)))
        (not ($dest u5 u6))))))
    (= ($kind u3) 0)
    (not ($reserve u3))
    (not
     (or
      (and
       ($relayed u3)
       (forall ((u7 Unit))
        (not
         (and
          (not (and (= $mode 0) d4))
          (= $mode 1)
          d9
          (= $inputCopy.inputType 0)
          (= ($kind u3) 0)
          ($scheduledUnits u7)
          ($dest u7 u3)))))
      (exists ((u8 Unit))
       (and
        (not (and (= $mode 0) d4))
        (= $mode 1)
        d9
        (= $inputCopy.inputType 0)
        (= ($kind u3) 0)
        ($scheduledUnits u3)
        ($dest u3 u8)
        (not (= ($kind u8) 0))
        (forall ((u9 Unit)) (not (and ($scheduledUnits u9) ($source u3 u9))))))))))))
(check-sat)
