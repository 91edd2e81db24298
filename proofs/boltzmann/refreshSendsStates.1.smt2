; Lemma refreshSendsStates: `doing(refresh) implies all(inForward(u, s) == state(s) for s in doneUnits & neurons for u in dest(s))`
; This obligation: through a step. It must be unsat.
(set-logic ALL)
(declare-sort Unit 0)
(declare-fun $T () Real)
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
(declare-fun $scheduledUnits (Unit) Bool)
(declare-fun $doneUnits (Unit) Bool)
(declare-fun $kind (Unit) Int)
; 0 is Synapse, 1 is Neuron
(assert (forall ((u9 Unit)) (and (<= 0 ($kind u9)) (<= ($kind u9) 1))))
(declare-fun $reserve (Unit) Bool)
(declare-fun $dest (Unit Unit) Bool)
(declare-fun $inForward (Unit Unit) Real)
(declare-fun $inForward.defined (Unit Unit) Bool)
(declare-fun $state (Unit) Real)
(declare-fun $some!2 (Unit) Unit)
(declare-fun $share (Unit) Unit)
(declare-fun $weight (Unit) Real)
(declare-fun $inForwardExt.size (Unit) Int)
(assert (forall ((u10 Unit)) (<= 0 ($inForwardExt.size u10))))
(declare-fun $inForwardExt.item (Unit Int) Real)
(declare-fun $sum (Unit) Real)
(declare-fun $random (Unit) Real)
(assert (forall ((u11 Unit)) (and (<= 0.0 ($random u11)) (< ($random u11) 1.0))))
(declare-fun $source (Unit Unit) Bool)
(declare-fun times.Real (Real Real) Real)
(declare-fun sigmoid.Real (Real) Real)
(assert (forall ((x Real)) (< 0.0 (sigmoid.Real x) 1.0)))
(declare-fun divided.Real (Real Real) Real)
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
(define-fun d5 () Bool (not (and (not d4) (= $mode 1) (forall ((u6 Unit)) (not ($scheduledUnits u6))))))
(define-fun d6 () Bool (not (and (= $mode 1) (forall ((u6 Unit)) (not ($scheduledUnits u6))))))
(define-fun d7 ((u7 Unit) (u8 Unit)) Bool
 (and (not d4) (= $mode 1) d6 (= $inputCopy.inputType 0) ($scheduledUnits u7) ($dest u7 u8)))
(define-fun d8 ((u7 Unit)) Real
 (ite
  (= ($kind u7) 0)
  (times.Real ($inForward u7 ($some!2 u7)) ($weight ($share u7)))
  (ite
   (= ($kind u7) 1)
   (ite
    (< 0 ($inForwardExt.size u7))
    ($inForwardExt.item u7 0)
    (ite
     (= $inputCopy.task 0)
     ($state u7)
     (to_real (ite (< ($random u7) (sigmoid.Real (divided.Real (* ($sum u7) 2.0) $T))) 1 (- 1)))))
   0.0)))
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
(assert (forall ((u0 Unit) (u1 Unit)) (or ($source u0 ($some!2 u0)) (not ($source u0 u1)))))
; given: idleBetweenPasses
(assert
 (or
  (not (= $mode 0))
  (and (forall ((u2 Unit)) (not ($scheduledUnits u2))) (forall ((u3 Unit)) (not ($doneUnits u3))))))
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
; given: refreshSendsStates
(assert
 (and
  (not (and (= $mode 1) (not $inputCopy.defined)))
  (or
   (not (and (= $mode 1) (= $inputCopy.task 0)))
   (forall ((u4 Unit) (u5 Unit))
    (or
     (and ($inForward.defined u5 u4) (= ($inForward u5 u4) ($state u4)))
     (not (and ($doneUnits u4) (= ($kind u4) 1) (not ($reserve u4)) ($dest u4 u5))))))))
; the contrary of the claim
(assert
 (not
  (or
   (not
    (and
     d5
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
      0)))
   (forall ((u7 Unit) (u8 Unit))
    (or
     (and
      (or ($inForward.defined u8 u7) (d7 u7 u8))
      (=
       (ite (d7 u7 u8) (d8 u7) ($inForward u8 u7))
       (ite
        (and (not d4) (= $mode 1) d6 (= $inputCopy.inputType 0) ($scheduledUnits u7) (= ($kind u7) 1))
        (d8 u7)
        ($state u7))))
     (not
      (and
       (ite (and (not d4) (= $mode 1) d6) (or ($doneUnits u7) ($scheduledUnits u7)) (and d5 ($doneUnits u7)))
       (= ($kind u7) 1)
       (not ($reserve u7))
       ($dest u7 u8))))))))
(check-sat)
