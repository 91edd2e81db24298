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
(assert (forall ((u15 Unit)) (and (<= 0 ($kind u15)) (<= ($kind u15) 1))))
(declare-fun $inForwardExt.size (Unit) Int)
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
 (and (not d4) (= $mode 1) (not (and (= $mode 1) (forall ((u9 Unit)) (not ($scheduledUnits u9)))))))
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
(assert (forall ((u0 Unit)) (>= ($inForwardExt.size u0) 0)))
(assert
 (forall ((u1 Unit))
  (or
   (not (and (= ($kind u1) 1) (not ($reserve u1)) (= ($inForwardExt.size u1) 0)))
   (and (= ($kind $min) 1) (not ($reserve $min)) (= ($inForwardExt.size $min) 0)))))
(assert
 (forall ((u2 Unit))
  (or
   (not
    (and
     (= ($kind u2) 1)
     (not ($reserve u2))
     (= ($inForwardExt.size u2) 0)
     (not ($doneUnits u2))
     (not ($scheduledUnits u2))))
   (and
    (= ($kind $min!2) 1)
    (not ($reserve $min!2))
    (= ($inForwardExt.size $min!2) 0)
    (not ($doneUnits $min!2))
    (not ($scheduledUnits $min!2))))))
; given: admit reserveStandsApart
(assert
 (and
  (forall ((u3 Unit))
   (or ($reserve u3) (forall ((u4 Unit)) (not (and (or ($source u3 u4) ($dest u3 u4)) ($reserve u4))))))
  (forall ((u5 Unit)) (or (not ($reserve u5)) (not ($outputUnits u5))))))
; given: firesOnce
(assert
 (and
  (forall ((u6 Unit)) (not (and ($scheduledUnits u6) ($doneUnits u6))))
  (forall ((u7 Unit)) (or (not ($reserve u7)) (not (or ($scheduledUnits u7) ($doneUnits u7)))))))
; the contrary of the claim
(assert
 (exists ((u8 Unit))
  (not
   (or
    (not ($reserve u8))
    (not
     (or
      (ite
       d5
       (ite
        (= $inputCopy.inputType 1)
        (and
         (exists ((u10 Unit)) (and ($scheduledUnits u10) (= ($kind u10) 1) (not ($reserve u10))))
         (= ($kind u8) 0)
         (not ($reserve u8))
         (= u8 ($share u8)))
        (ite
         (forall ((u11 Unit))
          (forall ((u12 Unit))
           (not (and ($scheduledUnits u12) (= ($kind u12) 1) (not ($reserve u12)) ($dest u12 u11)))))
         (and
          (= $inputCopy.task 1)
          (exists ((u13 Unit))
           (and
            (= ($kind u13) 1)
            (not ($reserve u13))
            (= ($inForwardExt.size u13) 0)
            (not ($doneUnits u13))
            (not ($scheduledUnits u13))))
          (= $min!2 u8))
         (exists ((u12 Unit))
          (and ($scheduledUnits u12) (= ($kind u12) 1) (not ($reserve u12)) ($dest u12 u8)))))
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
         (and (not ($reserve u8)) (= ($kind u8) 1))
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
           (exists ((u14 Unit)) (and (= ($kind u14) 1) (not ($reserve u14)) (= ($inForwardExt.size u14) 0)))
           (= $min u8))
          (and (= ($kind u8) 0) (not ($reserve u8)) (= u8 ($share u8)))))
        ($scheduledUnits u8)))
      (ite
       d5
       (or ($scheduledUnits u8) ($doneUnits u8))
       (and (not (and (not d4) (= $mode 1) (forall ((u9 Unit)) (not ($scheduledUnits u9))))) ($doneUnits u8)))))))))
(check-sat)
