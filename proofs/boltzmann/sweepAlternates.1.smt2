; Lemma sweepAlternates: `doing(sampling) implies scheduledUnits <= neurons or scheduledUnits & neurons == {}`
; This obligation: through a step. It must be unsat.
(set-logic ALL)
(declare-sort Unit 0)
(declare-fun $kind (Unit) Int)
; 0 is Synapse, 1 is Neuron
(assert (forall ((u12 Unit)) (and (<= 0 ($kind u12)) (<= ($kind u12) 1))))
(declare-fun $dest (Unit Unit) Bool)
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
(declare-fun $inputCopy.clamped () Bool)
(declare-fun $inputCopy.defined () Bool)
(declare-fun $refreshedClamped () Bool)
(declare-fun $refreshedClamped.defined () Bool)
(declare-fun $choice!2 () Int)
(declare-fun $reserve (Unit) Bool)
(declare-fun $inForwardExt.size (Unit) Int)
(assert (forall ((u13 Unit)) (<= 0 ($inForwardExt.size u13))))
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
 (and (not d4) (= $mode 1) (not (and (= $mode 1) (forall ((u5 Unit)) (not ($scheduledUnits u5)))))))
(define-fun d6 () Bool (exists ((u6 Unit)) (and ($scheduledUnits u6) (= ($kind u6) 1) (not ($reserve u6)))))
(define-fun d7 () Bool
 (forall ((u7 Unit))
  (forall ((u8 Unit)) (not (and ($scheduledUnits u8) (= ($kind u8) 1) (not ($reserve u8)) ($dest u8 u7))))))
(define-fun d8 () Bool
 (exists ((u9 Unit))
  (and
   (= ($kind u9) 1)
   (not ($reserve u9))
   (= ($inForwardExt.size u9) 0)
   (not ($doneUnits u9))
   (not ($scheduledUnits u9)))))
(define-fun d9 () Bool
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
     (= $input.task 2))))))
(define-fun d10 () Bool
 (and
  (not d2)
  (not d3)
  (not (and (= $mode 0) (= $choice!2 6)))
  (not (and (= $mode 0) (= $choice!2 7)))
  (or
   d0
   d1
   (and (not (and (= $mode 0) (= $choice!2 0))) (not (and (= $mode 0) (= $choice!2 1))) (= $input.task 1)))))
(define-fun d11 () Bool
 (exists ((u10 Unit)) (and (= ($kind u10) 1) (not ($reserve u10)) (= ($inForwardExt.size u10) 0))))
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
; given: admit neuronsMeetSynapses
(assert
 (forall ((u2 Unit))
  (or (forall ((u3 Unit)) (or (= ($kind u3) 0) (not ($dest u2 u3)))) (not (= ($kind u2) 1)))))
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
   (forall ((u4 Unit))
    (or
     (and (not ($reserve u4)) (= ($kind u4) 1))
     (not
      (ite
       d5
       (ite
        (= $inputCopy.inputType 1)
        (and d6 (= ($kind u4) 0) (not ($reserve u4)) (= u4 ($share u4)))
        (ite
         d7
         (and (= $inputCopy.task 1) d8 (= $min!2 u4))
         (exists ((u8 Unit)) (and ($scheduledUnits u8) (= ($kind u8) 1) (not ($reserve u8)) ($dest u8 u4)))))
       (ite
        d4
        (ite
         d9
         (and (not ($reserve u4)) (= ($kind u4) 1))
         (ite d10 (and d11 (= $min u4)) (and (= ($kind u4) 0) (not ($reserve u4)) (= u4 ($share u4)))))
        ($scheduledUnits u4))))))
   (forall ((u11 Unit))
    (not
     (and
      (not ($reserve u11))
      (= ($kind u11) 1)
      (ite
       d5
       (ite
        (= $inputCopy.inputType 1)
        (and d6 (= ($kind u11) 0) (not ($reserve u11)) (= u11 ($share u11)))
        (ite
         d7
         (and (= $inputCopy.task 1) d8 (= $min!2 u11))
         (exists ((u8 Unit)) (and ($scheduledUnits u8) (= ($kind u8) 1) (not ($reserve u8)) ($dest u8 u11)))))
       (ite
        d4
        (ite
         d9
         (and (not ($reserve u11)) (= ($kind u11) 1))
         (ite d10 (and d11 (= $min u11)) (and (= ($kind u11) 0) (not ($reserve u11)) (= u11 ($share u11)))))
        ($scheduledUnits u11))))))
   (not
    (and
     (not (and (not d4) (= $mode 1) (forall ((u5 Unit)) (not ($scheduledUnits u5)))))
     (or d4 (= $mode 1))
     (=
      (ite
       d4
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
      1))))))
(check-sat)
