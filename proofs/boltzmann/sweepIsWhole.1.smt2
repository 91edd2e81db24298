; Lemma sweepIsWhole: `doing(sampling) and scheduledUnits == {} implies freeNeurons <= doneUnits`
; This obligation: through a step. It must be unsat.
(set-logic ALL)
(declare-sort Unit 0)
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
(declare-fun $kind (Unit) Int)
; 0 is Synapse, 1 is Neuron
(assert (forall ((u11 Unit)) (and (<= 0 ($kind u11)) (<= ($kind u11) 1))))
(declare-fun $reserve (Unit) Bool)
(declare-fun $inForwardExt.size (Unit) Int)
(declare-fun $min () Unit)
(declare-fun $scheduledUnits (Unit) Bool)
(declare-fun $dest (Unit Unit) Bool)
(declare-fun $doneUnits (Unit) Bool)
(declare-fun $min!2 () Unit)
(declare-fun $share (Unit) Unit)
(declare-fun $feature.defined (Unit) Bool)
(declare-fun $inputUnits (Unit) Bool)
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
 (and
  (not (and (= $mode 0) d4))
  (= $mode 1)
  (not (and (= $mode 1) (forall ((u4 Unit)) (not ($scheduledUnits u4)))))))
(define-fun d6 () Bool
 (not (and (not (and (= $mode 0) d4)) (= $mode 1) (forall ((u4 Unit)) (not ($scheduledUnits u4))))))
(define-fun d7 () Bool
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
; the contrary of the claim
(assert
 (not
  (or
   (forall ((u3 Unit))
    (or
     (ite d5 (or ($doneUnits u3) ($scheduledUnits u3)) (and d6 ($doneUnits u3)))
     (not
      (and
       (= ($kind u3) 1)
       (not ($reserve u3))
       (=
        (ite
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
          ($inputUnits u3))
         (ite
          ($feature.defined u3)
          (ite
           (and
            (or
             d3
             (and
              (or
               d1
               (and
                (or
                 (and (= $mode 0) (= $choice!2 1))
                 (and $input.clamped (not (and (= $mode 0) (= $choice!2 0)))))
                (not d0)))
              (not d2)))
            (not (and (= $mode 0) (= $choice!2 6)))
            (not (and (= $mode 0) (= $choice!2 7))))
           1
           0)
          1)
         ($inForwardExt.size u3))
        0)))))
   (not
    (and
     d6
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
      1)
     (forall ((u5 Unit))
      (not
       (ite
        d5
        (ite
         (= $inputCopy.inputType 1)
         (and
          (exists ((u6 Unit)) (and ($scheduledUnits u6) (= ($kind u6) 1) (not ($reserve u6))))
          (= ($kind u5) 0)
          (not ($reserve u5))
          (= u5 ($share u5)))
         (ite
          (forall ((u7 Unit))
           (forall ((u8 Unit))
            (not (and ($scheduledUnits u8) (= ($kind u8) 1) (not ($reserve u8)) ($dest u8 u7)))))
          (and
           (= $inputCopy.task 1)
           (exists ((u9 Unit))
            (and
             (= ($kind u9) 1)
             (not ($reserve u9))
             (= ($inForwardExt.size u9) 0)
             (not ($doneUnits u9))
             (not ($scheduledUnits u9))))
           (= $min!2 u5))
          (exists ((u8 Unit)) (and ($scheduledUnits u8) (= ($kind u8) 1) (not ($reserve u8)) ($dest u8 u5)))))
        (ite
         (and (= $mode 0) d4)
         (ite
          (or
           (and
            (not d0)
            (not d1)
            (not d2)
            (not d3)
            (not (and (= $mode 0) (= $choice!2 6)))
            (not (and (= $mode 0) (= $choice!2 7)))
            d7)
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
          (and (not ($reserve u5)) (= ($kind u5) 1))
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
            (exists ((u10 Unit)) (and (= ($kind u10) 1) (not ($reserve u10)) (= ($inForwardExt.size u10) 0)))
            (= $min u5))
           (and (= ($kind u5) 0) (not ($reserve u5)) (= u5 ($share u5)))))
         ($scheduledUnits u5))))))))))
(check-sat)
