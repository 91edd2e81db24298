; Lemma firesOnce: `scheduledUnits & doneUnits == {} and scheduledUnits | doneUnits <= liveUnits`
; This obligation: through a step. It must be unsat.
(set-logic ALL)
(declare-sort Unit 0)
(declare-fun $reserve (Unit) Bool)
(declare-fun $source (Unit Unit) Bool)
(declare-fun $dest (Unit Unit) Bool)
(declare-fun $outputUnits (Unit) Bool)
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
(declare-fun $refreshedClamped () Bool)
(declare-fun $refreshedClamped.defined () Bool)
(declare-fun $choice!2 () Int)
(declare-fun $kind (Unit) Int)
; 0 is Synapse, 1 is Neuron
(assert (forall ((u14 Unit)) (and (<= 0 ($kind u14)) (<= ($kind u14) 1))))
(declare-fun $inForwardExt.size (Unit) Int)
(assert (forall ((u15 Unit)) (<= 0 ($inForwardExt.size u15))))
(declare-fun $min () Unit)
(declare-fun $scheduledUnits (Unit) Bool)
(declare-fun $doneUnits (Unit) Bool)
(declare-fun $min!2 () Unit)
(declare-fun $share (Unit) Unit)
(define-fun d0 () Bool (and $refreshedClamped.defined (= $mode 0) (not $refreshedClamped) (= $choice!2 2)))
(define-fun d1 () Bool (and $refreshedClamped $refreshedClamped.defined (= $mode 0) (= $choice!2 3)))
(define-fun d2 () Bool (and $refreshedClamped.defined (= $mode 0) (not $refreshedClamped) (= $choice!2 4)))
(define-fun d3 () Bool (and $refreshedClamped $refreshedClamped.defined (= $mode 0) (= $choice!2 5)))
(define-fun d4 () Bool
 (and
  (= $mode 0)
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
    (and (= $mode 0) (= $choice!2 6))))))
(define-fun d5 () Bool
 (and (not d4) (= $mode 1) (not (and (= $mode 1) (forall ((u8 Unit)) (not ($scheduledUnits u8)))))))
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
(assert
 (forall ((u0 Unit))
  (or
   (not (and (= ($kind u0) 1) (not ($reserve u0)) (= ($inForwardExt.size u0) 0)))
   (and (= ($kind $min) 1) (not ($reserve $min)) (= ($inForwardExt.size $min) 0)))))
(assert
 (forall ((u1 Unit))
  (or
   (not
    (and
     (= ($kind u1) 1)
     (not ($reserve u1))
     (= ($inForwardExt.size u1) 0)
     (not ($doneUnits u1))
     (not ($scheduledUnits u1))))
   (and
    (= ($kind $min!2) 1)
    (not ($reserve $min!2))
    (= ($inForwardExt.size $min!2) 0)
    (not ($doneUnits $min!2))
    (not ($scheduledUnits $min!2))))))
; given: admit reserveStandsApart
(assert
 (and
  (forall ((u2 Unit))
   (or ($reserve u2) (forall ((u3 Unit)) (not (and (or ($source u2 u3) ($dest u2 u3)) ($reserve u3))))))
  (forall ((u4 Unit)) (or (not ($reserve u4)) (not ($outputUnits u4))))))
; given: firesOnce
(assert
 (and
  (forall ((u5 Unit)) (not (and ($scheduledUnits u5) ($doneUnits u5))))
  (forall ((u6 Unit)) (or (not ($reserve u6)) (not (or ($scheduledUnits u6) ($doneUnits u6)))))))
; the contrary of the claim
(assert
 (exists ((u7 Unit))
  (not
   (or
    (not ($reserve u7))
    (not
     (or
      (ite
       d5
       (ite
        (= $inputCopy.inputType 1)
        (and
         (exists ((u9 Unit)) (and ($scheduledUnits u9) (= ($kind u9) 1) (not ($reserve u9))))
         (= ($kind u7) 0)
         (not ($reserve u7))
         (= u7 ($share u7)))
        (ite
         (forall ((u10 Unit))
          (forall ((u11 Unit))
           (not (and ($scheduledUnits u11) (= ($kind u11) 1) (not ($reserve u11)) ($dest u11 u10)))))
         (and
          (= $inputCopy.task 1)
          (exists ((u12 Unit))
           (and
            (= ($kind u12) 1)
            (not ($reserve u12))
            (= ($inForwardExt.size u12) 0)
            (not ($doneUnits u12))
            (not ($scheduledUnits u12))))
          (= $min!2 u7))
         (exists ((u11 Unit))
          (and ($scheduledUnits u11) (= ($kind u11) 1) (not ($reserve u11)) ($dest u11 u7)))))
       (ite
        d4
        (ite
         (or
          (and
           (not d0)
           (not d1)
           (not d2)
           (not d3)
           (not (and (= $mode 0) (= $choice!2 6)))
           (not (and (= $mode 0) (= $choice!2 7)))
           (or (and (= $mode 0) (= $choice!2 0)) (and (= $mode 0) (= $choice!2 1)) (= $input.task 0)))
          (and
           (not (and (= $mode 0) (= $choice!2 6)))
           (not (and (= $mode 0) (= $choice!2 7)))
           (or
            d2
            d3
            (and
             (not (and (= $mode 0) (= $choice!2 0)))
             (not (and (= $mode 0) (= $choice!2 1)))
             (not d0)
             (not d1)
             (= $input.task 2)))))
         (and (not ($reserve u7)) (= ($kind u7) 1))
         (ite
          (and
           (not d2)
           (not d3)
           (not (and (= $mode 0) (= $choice!2 6)))
           (not (and (= $mode 0) (= $choice!2 7)))
           (or
            d0
            d1
            (and
             (not (and (= $mode 0) (= $choice!2 0)))
             (not (and (= $mode 0) (= $choice!2 1)))
             (= $input.task 1))))
          (and
           (exists ((u13 Unit)) (and (= ($kind u13) 1) (not ($reserve u13)) (= ($inForwardExt.size u13) 0)))
           (= $min u7))
          (and (= ($kind u7) 0) (not ($reserve u7)) (= u7 ($share u7)))))
        ($scheduledUnits u7)))
      (ite
       d5
       (or ($scheduledUnits u7) ($doneUnits u7))
       (and (not (and (not d4) (= $mode 1) (forall ((u8 Unit)) (not ($scheduledUnits u8))))) ($doneUnits u7)))))))))
(check-sat)
