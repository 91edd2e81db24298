; consistentUpdates: no step gives a location two values
; This obligation: in a step. It must be unsat.
(set-logic ALL)
(declare-sort Unit 0)
(declare-fun $isUnit (Unit) Bool)
(declare-fun $dest (Unit Unit) Bool)
(declare-fun $source (Unit Unit) Bool)
(declare-fun $input.defined () Bool)
(declare-fun $mode () Int)
; 0 is inputMode, 1 is computeMode
(assert (and (<= 0 $mode) (<= $mode 1)))
(declare-fun $inputCopy.inputType () Int)
; 0 is forward, 1 is backward
(assert (and (<= 0 $inputCopy.inputType) (<= $inputCopy.inputType 1)))
(declare-fun $refreshedClamped () Bool)
(declare-fun $refreshedClamped.defined () Bool)
(declare-fun $choice!2 () Int)
(declare-fun $scheduledUnits (Unit) Bool)
(declare-fun $kind (Unit) Int)
; 0 is Synapse, 1 is Neuron
(assert (forall ((u10 Unit)) (and (<= 0 ($kind u10)) (<= ($kind u10) 1))))
(define-fun d0 () Bool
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
     (and (= $mode 0) (= $choice!2 6)))))))
(define-fun d1 () Bool (not (and (= $mode 1) (forall ((u8 Unit)) (not ($scheduledUnits u8))))))
(assert (forall ((u0 Unit)) ($isUnit u0)))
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
; given: admit linksHaveTwoEnds
(assert
 (and
  (forall ((u1 Unit) (u2 Unit)) (or ($source u2 u1) (not (and ($isUnit u1) ($dest u1 u2)))))
  (forall ((u3 Unit) (u4 Unit)) (or ($dest u4 u3) (not (and ($isUnit u3) ($source u3 u4)))))))
; the contrary of the claim
(assert
 (exists ((u5 Unit) (u6 Unit) (u7 Unit))
  (and
   d0
   (= $mode 1)
   d1
   ($scheduledUnits u5)
   (= $inputCopy.inputType 0)
   ($dest u5 u6)
   (= ($kind u6) 0)
   (and
    d0
    (= $mode 1)
    d1
    (= $inputCopy.inputType 0)
    (= ($kind u6) 0)
    ($scheduledUnits u6)
    ($dest u6 u7)
    (not (= ($kind u7) 0))
    (forall ((u9 Unit)) (not (and ($scheduledUnits u9) ($source u6 u9))))))))
(check-sat)
