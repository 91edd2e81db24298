; clampsHold: every assertion of this name holds
; This obligation: in a step. It must be unsat.
(set-logic ALL)
(declare-sort Unit 0)
(declare-fun $T () Real)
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
(declare-fun $scheduledUnits (Unit) Bool)
(declare-fun $kind (Unit) Int)
; 0 is Synapse, 1 is Neuron
(assert (forall ((u7 Unit)) (and (<= 0 ($kind u7)) (<= ($kind u7) 1))))
(declare-fun $some!2 (Unit) Unit)
(declare-fun $inForward (Unit Unit) Real)
(declare-fun $share (Unit) Unit)
(declare-fun $weight (Unit) Real)
(declare-fun $inForwardExt.size (Unit) Int)
(assert (forall ((u8 Unit)) (<= 0 ($inForwardExt.size u8))))
(declare-fun $inForwardExt.item (Unit Int) Real)
(declare-fun $state (Unit) Real)
(declare-fun $sum (Unit) Real)
(declare-fun $random (Unit) Real)
(assert (forall ((u9 Unit)) (and (<= 0.0 ($random u9)) (< ($random u9) 1.0))))
(declare-fun $isUnit (Unit) Bool)
(declare-fun $source (Unit Unit) Bool)
(declare-fun times.Real (Real Real) Real)
(declare-fun sigmoid.Real (Real) Real)
(assert (forall ((x Real)) (< 0.0 (sigmoid.Real x) 1.0)))
(declare-fun divided.Real (Real Real) Real)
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
(assert (forall ((u2 Unit)) ($isUnit u2)))
; given: oneClampAtMost
(assert (forall ((u3 Unit)) (or (>= 1 ($inForwardExt.size u3)) (not ($isUnit u3)))))
; the contrary of the claim
(assert
 (exists ((u4 Unit))
  (and
   (not
    (and
     (= $mode 0)
     (or
      (and (= $mode 0) (= $choice!2 7))
      (or
       $input.defined
       (and (= $mode 0) (= $choice!2 0))
       (and (= $mode 0) (= $choice!2 1))
       (and $refreshedClamped.defined (= $mode 0) (not $refreshedClamped) (= $choice!2 2))
       (and $refreshedClamped $refreshedClamped.defined (= $mode 0) (= $choice!2 3))
       (and $refreshedClamped.defined (= $mode 0) (not $refreshedClamped) (= $choice!2 4))
       (and $refreshedClamped $refreshedClamped.defined (= $mode 0) (= $choice!2 5))
       (and (= $mode 0) (= $choice!2 6))))))
   (= $mode 1)
   (not (and (= $mode 1) (forall ((u5 Unit)) (not ($scheduledUnits u5)))))
   ($scheduledUnits u4)
   (= $inputCopy.inputType 0)
   (= ($kind u4) 1)
   (not
    (or
     (>= 0 ($inForwardExt.size u4))
     (and
      (= ($inForwardExt.size u4) 1)
      (forall ((n6 Int))
       (or
        (=
         (ite
          (= ($kind u4) 0)
          (times.Real ($inForward u4 ($some!2 u4)) ($weight ($share u4)))
          (ite
           (= ($kind u4) 1)
           (ite
            (< 0 ($inForwardExt.size u4))
            ($inForwardExt.item u4 0)
            (ite
             (= $inputCopy.task 0)
             ($state u4)
             (to_real (ite (< ($random u4) (sigmoid.Real (divided.Real (* ($sum u4) 2.0) $T))) 1 (- 1)))))
           0.0))
         ($inForwardExt.item u4 n6))
        (not (and (>= n6 0) (< n6 ($inForwardExt.size u4))))))))))))
(check-sat)
