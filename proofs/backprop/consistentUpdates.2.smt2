; consistentUpdates: no step gives a location two values
; This obligation: in a step. It must be unsat.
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
(declare-fun $inputCopy.updateWeights () Bool)
(declare-fun $retrained () Bool)
(declare-fun $forwardDone () Bool)
(declare-fun $choice!2 () Int)
(declare-fun $scheduledUnits (Unit) Bool)
(declare-fun $kind (Unit) Int)
; 0 is Synapse, 1 is Junction, 2 is Functional
(assert (forall ((u14 Unit)) (and (<= 0 ($kind u14)) (<= ($kind u14) 2))))
(declare-fun $reserve (Unit) Bool)
(declare-fun $share (Unit) Unit)
(declare-fun $outputUnits (Unit) Bool)
(declare-fun $dest (Unit Unit) Bool)
(declare-fun $some!3 (Unit) Unit)
(declare-fun $inBackward.defined (Unit Unit) Bool)
(declare-fun $source (Unit Unit) Bool)
(declare-fun $doneUnits (Unit) Bool)
(declare-fun $some!4 (Unit) Unit)
(declare-fun $isUnit (Unit) Bool)
(define-fun d0 () Bool (or (and (= $mode 0) (= $choice!2 0)) (= $input.inputType 0)))
(define-fun d1 () Bool
 (and
  (not (and $forwardDone (= $mode 0) (= $choice!2 1)))
  (not (and $forwardDone (= $mode 0) (= $choice!2 2)))
  d0))
(define-fun d2 () Bool
 (or
  $input.defined
  (and (= $mode 0) (= $choice!2 0))
  (and $forwardDone (= $mode 0) (= $choice!2 1))
  (and $forwardDone (= $mode 0) (= $choice!2 2))))
(define-fun d3 () Bool (not (and (= $mode 1) (forall ((u5 Unit)) (not ($scheduledUnits u5))))))
(define-fun d4 ((u6 Unit)) Bool
 (and
  (not ($reserve u6))
  (not (or ($doneUnits u6) ($scheduledUnits u6)))
  (forall ((u7 Unit))
   (or
    ($doneUnits u7)
    ($scheduledUnits u7)
    (not (ite (= $inputCopy.inputType 0) ($source u6 u7) ($dest u6 u7)))))))
(assert (or (= $choice!2 0) (and $forwardDone (= $choice!2 1)) (and $forwardDone (= $choice!2 2))))
(assert (forall ((u0 Unit) (u1 Unit)) (or ($dest u0 ($some!3 u0)) (not ($dest u0 u1)))))
(assert
 (forall ((u2 Unit) (u3 Unit))
  (or (ite d1 ($source u2 ($some!4 u2)) ($dest u2 ($some!4 u2))) (not (ite d1 ($source u2 u3) ($dest u2 u3))))))
(assert (forall ((u4 Unit)) ($isUnit u4)))
; the contrary of the claim
(assert
 (or
  (and (= $mode 0) d2 (not (and (= $mode 0) d2)) (= $mode 1) (forall ((u5 Unit)) (not ($scheduledUnits u5))))
  (and
   (= $mode 0)
   d2
   (not (and (= $mode 0) d2))
   (= $mode 1)
   d3
   (exists ((u6 Unit))
    (not
     (ite
      (and (not ($reserve u6)) (not (ite d1 ($source u6 ($some!4 u6)) ($dest u6 ($some!4 u6)))))
      (d4 u6)
      (not (d4 u6))))))
  (exists ((u8 Unit))
   (and
    $inputCopy.updateWeights
    $retrained
    (= $mode 0)
    d2
    (not (and (= $mode 0) d2))
    (= $mode 1)
    (forall ((u5 Unit)) (not ($scheduledUnits u5)))
    (= ($kind u8) 0)
    (not ($reserve u8))
    (= u8 ($share u8))
    (= ($kind ($share u8)) 0)))
  (exists ((u8 Unit))
   (and
    $inputCopy.updateWeights
    $retrained
    (= $mode 0)
    d2
    (not (and (= $mode 0) d2))
    (= $mode 1)
    (forall ((u5 Unit)) (not ($scheduledUnits u5)))
    (= ($kind u8) 0)
    (not ($reserve u8))
    (= u8 ($share u8))))
  (exists ((u8 Unit) (u9 Unit))
   (and
    $inputCopy.updateWeights
    (not (and (= $mode 0) d2))
    (= $mode 1)
    (forall ((u5 Unit)) (not ($scheduledUnits u5)))
    (= ($kind u8) 0)
    (not ($reserve u8))
    (= u8 ($share u8))
    d3
    (not (= $inputCopy.inputType 0))
    (= u8 ($share u9))
    (= ($kind u9) 0)
    ($scheduledUnits u9)))
  (and
   (not (and (= $mode 0) d2))
   (= $mode 1)
   (forall ((u5 Unit)) (not ($scheduledUnits u5)))
   d3
   (exists ((u10 Unit)) (or ($doneUnits u10) ($scheduledUnits u10))))
  (exists ((u11 Unit))
   (and
    (= $mode 0)
    d2
    (not (and (= $mode 0) d2))
    (= $mode 1)
    d3
    ($scheduledUnits u11)
    (= $inputCopy.inputType 0)
    ($outputUnits u11)))
  (exists ((u11 Unit) (u12 Unit))
   (and
    (= $mode 0)
    (not (and $forwardDone (= $mode 0) (= $choice!2 1)))
    (not (and $forwardDone (= $mode 0) (= $choice!2 2)))
    d2
    d0
    (not (and (= $mode 0) d2))
    (= $mode 1)
    d3
    ($scheduledUnits u11)
    (= $inputCopy.inputType 0)
    ($dest u11 u12)
    ($isUnit u12)
    ($source u12 u11)))
  (exists ((u11 Unit) (u12 Unit))
   (and
    $retrained
    (= $mode 0)
    d2
    (not d1)
    (not (and (= $mode 0) d2))
    (= $mode 1)
    d3
    ($scheduledUnits u11)
    (= $inputCopy.inputType 0)
    ($dest u11 u12)
    ($isUnit u12)
    ($source u12 u11)))
  (exists ((u11 Unit) (u13 Unit))
   (and
    (= $mode 0)
    d2
    (or
     (and $forwardDone (= $mode 0) (= $choice!2 1))
     (and $forwardDone (= $mode 0) (= $choice!2 2))
     (and (not (and (= $mode 0) (= $choice!2 0))) (= $input.inputType 1)))
    (not (and (= $mode 0) d2))
    (= $mode 1)
    d3
    ($scheduledUnits u11)
    (not (= $inputCopy.inputType 0))
    (or (not (= ($kind u11) 0)) ($inBackward.defined u11 ($some!3 u11)))
    ($source u11 u13)
    ($isUnit u11)))))
(check-sat)
