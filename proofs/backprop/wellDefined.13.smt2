; wellDefined: no step is ill defined
; This obligation: in a step. It must be unsat.
(set-logic ALL)
(declare-sort Unit 0)
(declare-fun $features () Int)
(declare-fun $some () Unit)
(declare-fun $outputUnits (Unit) Bool)
(declare-fun $size () Int)
(assert (<= 2 $size))
(declare-fun $inputUnits (Unit) Bool)
(declare-fun $feature (Unit) Int)
(declare-fun $feature.defined (Unit) Bool)
(declare-fun $position (Unit) Int)
(declare-fun $position.defined (Unit) Bool)
(declare-fun $input.inputType () Int)
; 0 is forward, 1 is backward
(assert (and (<= 0 $input.inputType) (<= $input.inputType 1)))
(declare-fun $input.defined () Bool)
(declare-fun $mode () Int)
; 0 is inputMode, 1 is computeMode
(assert (and (<= 0 $mode) (<= $mode 1)))
(declare-fun $pattern.size () Int)
(assert (<= 0 $pattern.size))
(declare-fun $forwardDone () Bool)
(declare-fun $choice!2 () Int)
(define-fun d0 () Bool
 (forall ((u1 Unit))
  (or
   (not ($feature.defined u1))
   (and (>= ($feature u1) 0) (< ($feature u1) $features))
   (not ($inputUnits u1)))))
(assert (forall ((u0 Unit)) (or ($outputUnits $some) (not ($outputUnits u0)))))
(assert (and (>= $pattern.size $features) (>= $features $pattern.size)))
(assert (or (= $choice!2 0) (and $forwardDone (= $choice!2 1)) (and $forwardDone (= $choice!2 2))))
; given: admit portsAreNumbered
(assert
 (and
  d0
  (forall ((u2 Unit))
   (or
    (and
     (>= ($position u2) 0)
     (<
      ($position u2)
      (ite
       ($outputUnits $some)
       (ite (forall ((u3 Unit)) (or (= $some u3) (not ($outputUnits u3)))) 1 $size)
       0)))
    (not ($outputUnits u2))))
  (forall ((u2 Unit))
   (not
    (or
     (and d0 ($outputUnits u2) (not ($position.defined u2)))
     (and d0 ($outputUnits u2) (not ($position.defined u2)) (>= ($position u2) 0)))))))
; the contrary of the claim
(assert
 (exists ((u4 Unit))
  (and
   (= $mode 0)
   (not (and $forwardDone (= $mode 0) (= $choice!2 1)))
   (not (and $forwardDone (= $mode 0) (= $choice!2 2)))
   (or
    $input.defined
    (and (= $mode 0) (= $choice!2 0))
    (and $forwardDone (= $mode 0) (= $choice!2 1))
    (and $forwardDone (= $mode 0) (= $choice!2 2)))
   (or (and (= $mode 0) (= $choice!2 0)) (= $input.inputType 0))
   ($inputUnits u4)
   ($feature.defined u4)
   (not (and (>= ($feature u4) 0) (>= (+ $pattern.size (- 1)) ($feature u4)))))))
(check-sat)
