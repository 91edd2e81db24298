; wellDefined: no step is ill defined
; This obligation: in a step. It must be unsat.
(set-logic ALL)
(declare-sort Unit 0)
(declare-fun $reserve (Unit) Bool)
(declare-fun $kind (Unit) Int)
; 0 is Synapse, 1 is Junction, 2 is Functional
(assert (forall ((u12 Unit)) (and (<= 0 ($kind u12)) (<= ($kind u12) 2))))
(declare-fun $inputUnits (Unit) Bool)
(declare-fun $some!2 (Unit) Unit)
(declare-fun $source (Unit Unit) Bool)
(declare-fun $input.defined () Bool)
(declare-fun $mode () Int)
; 0 is inputMode, 1 is computeMode
(assert (and (<= 0 $mode) (<= $mode 1)))
(declare-fun $inputCopy.inputType () Int)
; 0 is forward, 1 is backward
(assert (and (<= 0 $inputCopy.inputType) (<= $inputCopy.inputType 1)))
(declare-fun $forwardDone () Bool)
(declare-fun $choice!2 () Int)
(declare-fun $scheduledUnits (Unit) Bool)
(declare-fun $doneUnits (Unit) Bool)
(define-fun d0 () Bool
 (not
  (and
   (= $mode 0)
   (or
    $input.defined
    (and (= $mode 0) (= $choice!2 0))
    (and $forwardDone (= $mode 0) (= $choice!2 1))
    (and $forwardDone (= $mode 0) (= $choice!2 2))))))
(define-fun d1 () Bool (not (and (= $mode 1) (forall ((u7 Unit)) (not ($scheduledUnits u7))))))
(assert (forall ((u0 Unit) (u1 Unit)) (or ($source u0 ($some!2 u0)) (not ($source u0 u1)))))
(assert (or (= $choice!2 0) (and $forwardDone (= $choice!2 1)) (and $forwardDone (= $choice!2 2))))
; given: admit oneSource
(assert
 (forall ((u2 Unit))
  (or
   (and ($source u2 ($some!2 u2)) (forall ((u3 Unit)) (or (= ($some!2 u2) u3) (not ($source u2 u3)))))
   (not (and (not ($reserve u2)) (not (= ($kind u2) 1)) (not ($inputUnits u2)))))))
; given: firesOnce
(assert
 (and
  (forall ((u4 Unit)) (not (and ($scheduledUnits u4) ($doneUnits u4))))
  (forall ((u5 Unit)) (or (not ($reserve u5)) (not (or ($scheduledUnits u5) ($doneUnits u5)))))))
; the contrary of the claim
(assert
 (or
  (exists ((u6 Unit))
   (and
    d0
    (= $mode 1)
    d1
    ($scheduledUnits u6)
    (= $inputCopy.inputType 0)
    (= ($kind u6) 0)
    (not ($inputUnits u6))
    (not (and ($source u6 ($some!2 u6)) (forall ((u8 Unit)) (or (= ($some!2 u6) u8) (not ($source u6 u8))))))))
  (exists ((u6 Unit))
   (and
    (not ($inputUnits u6))
    (and
     d0
     (= $mode 1)
     d1
     ($scheduledUnits u6)
     (= $inputCopy.inputType 0)
     (not (= ($kind u6) 0))
     (not (= ($kind u6) 1))
     (= ($kind u6) 2))
    (not (and ($source u6 ($some!2 u6)) (forall ((u9 Unit)) (or (= ($some!2 u6) u9) (not ($source u6 u9))))))))
  (exists ((u6 Unit))
   (and
    (not ($inputUnits u6))
    (and
     d0
     (= $mode 1)
     d1
     ($scheduledUnits u6)
     (not (= ($kind u6) 0))
     (not (= ($kind u6) 1))
     (= ($kind u6) 2)
     (not (= $inputCopy.inputType 0)))
    (not
     (and ($source u6 ($some!2 u6)) (forall ((u10 Unit)) (or (= ($some!2 u6) u10) (not ($source u6 u10))))))))
  (exists ((u6 Unit))
   (and
    d0
    (= $mode 1)
    d1
    ($scheduledUnits u6)
    (= ($kind u6) 0)
    (not ($inputUnits u6))
    (not (= $inputCopy.inputType 0))
    (not
     (and ($source u6 ($some!2 u6)) (forall ((u11 Unit)) (or (= ($some!2 u6) u11) (not ($source u6 u11))))))))))
(check-sat)
