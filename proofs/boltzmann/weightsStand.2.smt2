; Lemma weightsStand: `retrained implies (if mode == computeMode then changesWeights(inputCopy.task) and scheduledUnits == {} else refreshedClamped == undef)`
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
(declare-fun $inputCopy.clamped () Bool)
(declare-fun $inputCopy.defined () Bool)
(declare-fun $retrained () Bool)
(declare-fun $refreshedClamped () Bool)
(declare-fun $refreshedClamped.defined () Bool)
(declare-fun $choice!2 () Int)
(declare-fun $kind (Unit) Int)
; 0 is Synapse, 1 is Neuron
(assert (forall ((u16 Unit)) (and (<= 0 ($kind u16)) (<= ($kind u16) 1))))
(declare-fun $reserve (Unit) Bool)
(declare-fun $inForwardExt.size (Unit) Int)
(assert (forall ((u17 Unit)) (<= 0 ($inForwardExt.size u17))))
(declare-fun $min () Unit)
(declare-fun $share (Unit) Unit)
(declare-fun $scheduledUnits (Unit) Bool)
(declare-fun $dest (Unit Unit) Bool)
(declare-fun $doneUnits (Unit) Bool)
(declare-fun $min!2 () Unit)
(declare-fun $patternNumber (Unit) Int)
(define-fun d0 () Bool
 (and
  (= $mode 1)
  (= $inputCopy.task 2)
  (exists ((u2 Unit)) (not (or ($doneUnits u2) (not (and (= ($kind u2) 1) (not ($reserve u2)))))))))
(define-fun d1 () Bool (and $refreshedClamped.defined (= $mode 0) (not $refreshedClamped) (= $choice!2 2)))
(define-fun d2 () Bool (and $refreshedClamped $refreshedClamped.defined (= $mode 0) (= $choice!2 3)))
(define-fun d3 () Bool (and $refreshedClamped.defined (= $mode 0) (not $refreshedClamped) (= $choice!2 4)))
(define-fun d4 () Bool (and $refreshedClamped $refreshedClamped.defined (= $mode 0) (= $choice!2 5)))
(define-fun d5 () Bool
 (or
  (and (= $mode 0) (= $choice!2 7))
  (or
   $input.defined
   (and (= $mode 0) (= $choice!2 0))
   (and (= $mode 0) (= $choice!2 1))
   d1
   d2
   d3
   d4
   (and (= $mode 0) (= $choice!2 6)))))
(define-fun d6 () Bool (not (and (= $mode 1) (forall ((u9 Unit)) (not ($scheduledUnits u9))))))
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
; given: backwardSchedule
(assert
 (and
  (or
   (ite
    d0
    (and
     (forall ((u3 Unit)) (not ($doneUnits u3)))
     (forall ((u4 Unit))
      (ite
       ($scheduledUnits u4)
       (and (= ($kind u4) 1) (not ($reserve u4)))
       (not (and (= ($kind u4) 1) (not ($reserve u4)))))))
    (forall ((u5 Unit))
     (or (and (= ($kind u5) 0) (not ($reserve u5)) (= u5 ($share u5))) (not ($scheduledUnits u5)))))
   (not (and (= $mode 1) (= $inputCopy.inputType 1))))
  (not
   (or
    (and (= $mode 1) (not $inputCopy.defined))
    (and (= $mode 1) (not $inputCopy.defined) (= $inputCopy.inputType 1))
    (exists ((u6 Unit))
     (and
      (= ($kind u6) 0)
      (not ($reserve u6))
      (not (= ($kind ($share u6)) 0))
      (= $mode 1)
      (= $inputCopy.inputType 1)
      (not d0)))))))
; given: weightsStand
(assert
 (and
  (or
   (not $retrained)
   (ite
    (= $mode 1)
    (and (= $inputCopy.task 4) (forall ((u7 Unit)) (not ($scheduledUnits u7))))
    (not $refreshedClamped.defined)))
  (not (and $retrained (= $mode 1) (not $inputCopy.defined)))))
; the contrary of the claim
(assert
 (not
  (or
   (not
    (and
     (or
      $retrained
      (exists ((u8 Unit))
       (and
        (= $inputCopy.task 4)
        (and
         (not (and (= $mode 0) d5))
         (= $mode 1)
         d6
         (not (= $inputCopy.inputType 0))
         (not (= $inputCopy.task 2))
         (not (= $inputCopy.task 3))
         ($scheduledUnits u8)
         (= ($kind u8) 0))
        (< 0 ($patternNumber u8)))))
     (not (and $retrained (= $mode 0) d5))))
   (ite
    (and
     (not (and (not (and (= $mode 0) d5)) (= $mode 1) (forall ((u9 Unit)) (not ($scheduledUnits u9)))))
     (or (and (= $mode 0) d5) (= $mode 1)))
    (and
     (=
      (ite
       (and (= $mode 0) d5)
       (ite
        (and (= $mode 0) (= $choice!2 7))
        4
        (ite
         (and (= $mode 0) (= $choice!2 6))
         3
         (ite
          d4
          2
          (ite
           d3
           2
           (ite
            d2
            1
            (ite
             d1
             1
             (ite (and (= $mode 0) (= $choice!2 1)) 0 (ite (and (= $mode 0) (= $choice!2 0)) 0 $input.task))))))))
       $inputCopy.task)
      4)
     (forall ((u10 Unit))
      (not
       (ite
        (and (not (and (= $mode 0) d5)) (= $mode 1) d6)
        (ite
         (= $inputCopy.inputType 1)
         (and
          (exists ((u11 Unit)) (and ($scheduledUnits u11) (= ($kind u11) 1) (not ($reserve u11))))
          (= ($kind u10) 0)
          (not ($reserve u10))
          (= u10 ($share u10)))
         (ite
          (forall ((u12 Unit))
           (forall ((u13 Unit))
            (not (and ($scheduledUnits u13) (= ($kind u13) 1) (not ($reserve u13)) ($dest u13 u12)))))
          (and
           (= $inputCopy.task 1)
           (exists ((u14 Unit))
            (and
             (= ($kind u14) 1)
             (not ($reserve u14))
             (= ($inForwardExt.size u14) 0)
             (not ($doneUnits u14))
             (not ($scheduledUnits u14))))
           (= $min!2 u10))
          (exists ((u13 Unit))
           (and ($scheduledUnits u13) (= ($kind u13) 1) (not ($reserve u13)) ($dest u13 u10)))))
        (ite
         (and (= $mode 0) d5)
         (ite
          (or
           (and
            (not d1)
            (not d2)
            (not d3)
            (not d4)
            (not (and (= $mode 0) (= $choice!2 6)))
            (not (and (= $mode 0) (= $choice!2 7)))
            (or (and (= $mode 0) (= $choice!2 0)) (and (= $mode 0) (= $choice!2 1)) (= $input.task 0)))
           (and
            (not (and (= $mode 0) (= $choice!2 6)))
            (not (and (= $mode 0) (= $choice!2 7)))
            (or
             d3
             d4
             (and
              (not (and (= $mode 0) (= $choice!2 0)))
              (not (and (= $mode 0) (= $choice!2 1)))
              (not d1)
              (not d2)
              (= $input.task 2)))))
          (and (not ($reserve u10)) (= ($kind u10) 1))
          (ite
           (and
            (not d3)
            (not d4)
            (not (and (= $mode 0) (= $choice!2 6)))
            (not (and (= $mode 0) (= $choice!2 7)))
            (or
             d1
             d2
             (and
              (not (and (= $mode 0) (= $choice!2 0)))
              (not (and (= $mode 0) (= $choice!2 1)))
              (= $input.task 1))))
           (and
            (exists ((u15 Unit)) (and (= ($kind u15) 1) (not ($reserve u15)) (= ($inForwardExt.size u15) 0)))
            (= $min u10))
           (and (= ($kind u10) 0) (not ($reserve u10)) (= u10 ($share u10)))))
         ($scheduledUnits u10))))))
    (not
     (and
      (or
       $refreshedClamped.defined
       (and
        (not (and (= $mode 0) d5))
        (= $mode 1)
        (forall ((u9 Unit)) (not ($scheduledUnits u9)))
        (= $inputCopy.task 0)))
      (not
       (and
        (not (and (= $mode 0) d5))
        (= $mode 1)
        (forall ((u9 Unit)) (not ($scheduledUnits u9)))
        (= $inputCopy.task 4)))))))))
(check-sat)
