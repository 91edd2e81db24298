; Lemma backwardSchedule: `computing(backward) implies (if doing(counting) and not neurons <= doneUnits then doneUnits == {} and scheduledUnits == neurons else scheduledUnits <= owners)`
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
(declare-fun $inputCopy.task () Int)
; 0 is refresh, 1 is sampling, 2 is counting, 3 is endPattern, 4 is updateWeights
(assert (and (<= 0 $inputCopy.task) (<= $inputCopy.task 4)))
(declare-fun $inputCopy.defined () Bool)
(declare-fun $refreshedClamped () Bool)
(declare-fun $refreshedClamped.defined () Bool)
(declare-fun $choice!2 () Int)
(declare-fun $kind (Unit) Int)
; 0 is Synapse, 1 is Neuron
(assert (forall ((u19 Unit)) (and (<= 0 ($kind u19)) (<= ($kind u19) 1))))
(declare-fun $reserve (Unit) Bool)
(declare-fun $inForwardExt.size (Unit) Int)
(assert (forall ((u20 Unit)) (<= 0 ($inForwardExt.size u20))))
(declare-fun $min () Unit)
(declare-fun $share (Unit) Unit)
(declare-fun $scheduledUnits (Unit) Bool)
(declare-fun $dest (Unit Unit) Bool)
(declare-fun $doneUnits (Unit) Bool)
(declare-fun $min!2 () Unit)
(define-fun d0 () Bool
 (and
  (= $mode 1)
  (= $inputCopy.task 2)
  (exists ((u4 Unit)) (not (or ($doneUnits u4) (not (and (= ($kind u4) 1) (not ($reserve u4)))))))))
(define-fun d1 () Bool (and $refreshedClamped.defined (= $mode 0) (not $refreshedClamped) (= $choice!2 2)))
(define-fun d2 () Bool (and $refreshedClamped $refreshedClamped.defined (= $mode 0) (= $choice!2 3)))
(define-fun d3 () Bool (and $refreshedClamped.defined (= $mode 0) (not $refreshedClamped) (= $choice!2 4)))
(define-fun d4 () Bool (and $refreshedClamped $refreshedClamped.defined (= $mode 0) (= $choice!2 5)))
(define-fun d5 () Bool
 (and
  (= $mode 0)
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
    (and (= $mode 0) (= $choice!2 6))))))
(define-fun d6 () Bool (not (and (not d5) (= $mode 1) (forall ((u9 Unit)) (not ($scheduledUnits u9))))))
(define-fun d7 () Bool
 (and (not d5) (= $mode 1) (not (and (= $mode 1) (forall ((u9 Unit)) (not ($scheduledUnits u9)))))))
(define-fun d8 () Bool
 (exists ((u13 Unit)) (and ($scheduledUnits u13) (= ($kind u13) 1) (not ($reserve u13)))))
(define-fun d9 () Bool
 (forall ((u14 Unit))
  (forall ((u15 Unit))
   (not (and ($scheduledUnits u15) (= ($kind u15) 1) (not ($reserve u15)) ($dest u15 u14))))))
(define-fun d10 () Bool
 (exists ((u16 Unit))
  (and
   (= ($kind u16) 1)
   (not ($reserve u16))
   (= ($inForwardExt.size u16) 0)
   (not ($doneUnits u16))
   (not ($scheduledUnits u16)))))
(define-fun d11 () Bool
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
     (= $input.task 2))))))
(define-fun d12 () Bool
 (and
  (not d3)
  (not d4)
  (not (and (= $mode 0) (= $choice!2 6)))
  (not (and (= $mode 0) (= $choice!2 7)))
  (or
   d1
   d2
   (and (not (and (= $mode 0) (= $choice!2 0))) (not (and (= $mode 0) (= $choice!2 1))) (= $input.task 1)))))
(define-fun d13 () Bool
 (exists ((u17 Unit)) (and (= ($kind u17) 1) (not ($reserve u17)) (= ($inForwardExt.size u17) 0))))
(define-fun d14 ((u12 Unit)) Bool
 (ite
  d7
  (ite
   (= $inputCopy.inputType 1)
   (and d8 (= ($kind u12) 0) (not ($reserve u12)) (= u12 ($share u12)))
   (ite
    d9
    (and (= $inputCopy.task 1) d10 (= $min!2 u12))
    (exists ((u15 Unit)) (and ($scheduledUnits u15) (= ($kind u15) 1) (not ($reserve u15)) ($dest u15 u12)))))
  (ite
   d5
   (ite
    d11
    (and (not ($reserve u12)) (= ($kind u12) 1))
    (ite d12 (and d13 (= $min u12)) (and (= ($kind u12) 0) (not ($reserve u12)) (= u12 ($share u12)))))
   ($scheduledUnits u12))))
(define-fun d15 ((u18 Unit)) Bool (and (= ($kind u18) 0) (not ($reserve u18)) (= u18 ($share u18))))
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
; given: idleBetweenPasses
(assert
 (or
  (not (= $mode 0))
  (and (forall ((u2 Unit)) (not ($scheduledUnits u2))) (forall ((u3 Unit)) (not ($doneUnits u3))))))
; given: backwardSchedule
(assert
 (and
  (or
   (ite
    d0
    (and
     (forall ((u5 Unit)) (not ($doneUnits u5)))
     (forall ((u6 Unit))
      (ite
       ($scheduledUnits u6)
       (and (= ($kind u6) 1) (not ($reserve u6)))
       (not (and (= ($kind u6) 1) (not ($reserve u6)))))))
    (forall ((u7 Unit))
     (or (and (= ($kind u7) 0) (not ($reserve u7)) (= u7 ($share u7))) (not ($scheduledUnits u7)))))
   (not (and (= $mode 1) (= $inputCopy.inputType 1))))
  (not
   (or
    (and (= $mode 1) (not $inputCopy.defined))
    (and (= $mode 1) (not $inputCopy.defined) (= $inputCopy.inputType 1))
    (exists ((u8 Unit))
     (and
      (= ($kind u8) 0)
      (not ($reserve u8))
      (not (= ($kind ($share u8)) 0))
      (= $mode 1)
      (= $inputCopy.inputType 1)
      (not d0)))))))
; the contrary of the claim
(assert
 (not
  (or
   (ite
    (and
     d6
     (or d5 (= $mode 1))
     (=
      (ite
       d5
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
      2)
     (exists ((u10 Unit))
      (not
       (or
        (ite d7 (or ($doneUnits u10) ($scheduledUnits u10)) (and d6 ($doneUnits u10)))
        (not (and (= ($kind u10) 1) (not ($reserve u10))))))))
    (and
     (forall ((u11 Unit))
      (not (ite d7 (or ($doneUnits u11) ($scheduledUnits u11)) (and d6 ($doneUnits u11)))))
     (forall ((u12 Unit)) (ite (and (not ($reserve u12)) (= ($kind u12) 1)) (d14 u12) (not (d14 u12)))))
    (forall ((u18 Unit))
     (or
      (d15 u18)
      (not
       (ite
        d7
        (ite
         (= $inputCopy.inputType 1)
         (and d8 (= ($kind u18) 0) (not ($reserve u18)) (= u18 ($share u18)))
         (ite
          d9
          (and (= $inputCopy.task 1) d10 (= $min!2 u18))
          (exists ((u15 Unit))
           (and ($scheduledUnits u15) (= ($kind u15) 1) (not ($reserve u15)) ($dest u15 u18)))))
        (ite
         d5
         (ite d11 (and (not ($reserve u18)) (= ($kind u18) 1)) (ite d12 (and d13 (= $min u18)) (d15 u18)))
         ($scheduledUnits u18)))))))
   (not
    (and
     d6
     (or d5 (= $mode 1))
     (=
      (ite
       d5
       (ite
        (and (= $mode 0) (= $choice!2 7))
        1
        (ite
         (and (= $mode 0) (= $choice!2 6))
         1
         (ite
          d4
          1
          (ite
           d3
           1
           (ite
            d2
            0
            (ite
             d1
             0
             (ite
              (and (= $mode 0) (= $choice!2 1))
              0
              (ite (and (= $mode 0) (= $choice!2 0)) 0 $input.inputType))))))))
       $inputCopy.inputType)
      1))))))
(check-sat)
