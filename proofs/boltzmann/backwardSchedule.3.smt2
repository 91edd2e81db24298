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
(assert (forall ((u20 Unit)) (and (<= 0 ($kind u20)) (<= ($kind u20) 1))))
(declare-fun $reserve (Unit) Bool)
(declare-fun $inForwardExt.size (Unit) Int)
(declare-fun $min () Unit)
(declare-fun $share (Unit) Unit)
(declare-fun $scheduledUnits (Unit) Bool)
(declare-fun $dest (Unit Unit) Bool)
(declare-fun $doneUnits (Unit) Bool)
(declare-fun $min!2 () Unit)
(define-fun d0 () Bool
 (and
  (= $inputCopy.task 2)
  (exists ((u5 Unit)) (not (or ($doneUnits u5) (not (and (= ($kind u5) 1) (not ($reserve u5)))))))))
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
(define-fun d6 () Bool (not (and (not d5) (= $mode 1) (forall ((u10 Unit)) (not ($scheduledUnits u10))))))
(define-fun d7 () Bool
 (and (not d5) (= $mode 1) (not (and (= $mode 1) (forall ((u10 Unit)) (not ($scheduledUnits u10)))))))
(define-fun d8 () Bool
 (exists ((u14 Unit)) (and ($scheduledUnits u14) (= ($kind u14) 1) (not ($reserve u14)))))
(define-fun d9 () Bool
 (forall ((u15 Unit))
  (forall ((u16 Unit))
   (not (and ($scheduledUnits u16) (= ($kind u16) 1) (not ($reserve u16)) ($dest u16 u15))))))
(define-fun d10 () Bool
 (exists ((u17 Unit))
  (and
   (= ($kind u17) 1)
   (not ($reserve u17))
   (= ($inForwardExt.size u17) 0)
   (not ($doneUnits u17))
   (not ($scheduledUnits u17)))))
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
 (exists ((u18 Unit)) (and (= ($kind u18) 1) (not ($reserve u18)) (= ($inForwardExt.size u18) 0))))
(define-fun d14 ((u13 Unit)) Bool
 (ite
  d7
  (ite
   (= $inputCopy.inputType 1)
   (and d8 (= ($kind u13) 0) (not ($reserve u13)) (= u13 ($share u13)))
   (ite
    d9
    (and (= $inputCopy.task 1) d10 (= $min!2 u13))
    (exists ((u16 Unit)) (and ($scheduledUnits u16) (= ($kind u16) 1) (not ($reserve u16)) ($dest u16 u13)))))
  (ite
   d5
   (ite
    d11
    (and (not ($reserve u13)) (= ($kind u13) 1))
    (ite d12 (and d13 (= $min u13)) (and (= ($kind u13) 0) (not ($reserve u13)) (= u13 ($share u13)))))
   ($scheduledUnits u13))))
(define-fun d15 ((u19 Unit)) Bool (and (= ($kind u19) 0) (not ($reserve u19)) (= u19 ($share u19))))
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
; given: idleBetweenPasses
(assert
 (or
  (not (= $mode 0))
  (and (forall ((u3 Unit)) (not ($scheduledUnits u3))) (forall ((u4 Unit)) (not ($doneUnits u4))))))
; given: backwardSchedule
(assert
 (and
  (or
   (ite
    d0
    (and
     (forall ((u6 Unit)) (not ($doneUnits u6)))
     (forall ((u7 Unit))
      (ite
       ($scheduledUnits u7)
       (and (= ($kind u7) 1) (not ($reserve u7)))
       (not (and (= ($kind u7) 1) (not ($reserve u7)))))))
    (forall ((u8 Unit))
     (or (and (= ($kind u8) 0) (not ($reserve u8)) (= u8 ($share u8))) (not ($scheduledUnits u8)))))
   (not (and (= $mode 1) (= $inputCopy.inputType 1))))
  (not
   (or
    (and (= $mode 1) (not $inputCopy.defined))
    (and (= $mode 1) (not $inputCopy.defined) (= $inputCopy.inputType 1))
    (exists ((u9 Unit))
     (and
      (= ($kind u9) 0)
      (not ($reserve u9))
      (not (= ($kind ($share u9)) 0))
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
     (exists ((u11 Unit))
      (not
       (or
        (ite d7 (or ($doneUnits u11) ($scheduledUnits u11)) (and d6 ($doneUnits u11)))
        (not (and (= ($kind u11) 1) (not ($reserve u11))))))))
    (and
     (forall ((u12 Unit))
      (not (ite d7 (or ($doneUnits u12) ($scheduledUnits u12)) (and d6 ($doneUnits u12)))))
     (forall ((u13 Unit)) (ite (and (not ($reserve u13)) (= ($kind u13) 1)) (d14 u13) (not (d14 u13)))))
    (forall ((u19 Unit))
     (or
      (d15 u19)
      (not
       (ite
        d7
        (ite
         (= $inputCopy.inputType 1)
         (and d8 (= ($kind u19) 0) (not ($reserve u19)) (= u19 ($share u19)))
         (ite
          d9
          (and (= $inputCopy.task 1) d10 (= $min!2 u19))
          (exists ((u16 Unit))
           (and ($scheduledUnits u16) (= ($kind u16) 1) (not ($reserve u16)) ($dest u16 u19)))))
        (ite
         d5
         (ite d11 (and (not ($reserve u19)) (= ($kind u19) 1)) (ite d12 (and d13 (= $min u19)) (d15 u19)))
         ($scheduledUnits u19)))))))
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
