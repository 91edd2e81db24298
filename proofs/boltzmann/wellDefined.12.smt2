; wellDefined: no step is ill defined
; This obligation: in a step. It must be unsat.
(set-logic ALL)
(declare-sort Unit 0)
(declare-fun $features () Int)
(declare-fun $inputUnits (Unit) Bool)
(declare-fun $feature (Unit) Int)
(declare-fun $feature.defined (Unit) Bool)
(declare-fun $outputUnits (Unit) Bool)
(declare-fun $position (Unit) Int)
(declare-fun $position.defined (Unit) Bool)
(declare-fun $some () Unit)
(declare-fun $size () Int)
(assert (<= 2 $size))
(declare-fun $input.task () Int)
; 0 is refresh, 1 is sampling, 2 is counting, 3 is endPattern, 4 is updateWeights
(assert (and (<= 0 $input.task) (<= $input.task 4)))
(declare-fun $input.clamped () Bool)
(declare-fun $input.defined () Bool)
(declare-fun $mode () Int)
; 0 is inputMode, 1 is computeMode
(assert (and (<= 0 $mode) (<= $mode 1)))
(declare-fun $pattern.size () Int)
(assert (<= 0 $pattern.size))
(declare-fun $refreshedClamped () Bool)
(declare-fun $refreshedClamped.defined () Bool)
(declare-fun $choice!2 () Int)
(define-fun d0 () Bool
 (forall ((u1 Unit))
  (or
   (not ($feature.defined u1))
   (and (>= ($feature u1) 0) (< ($feature u1) $features))
   (not ($inputUnits u1)))))
(define-fun d1 () Bool (and $refreshedClamped $refreshedClamped.defined (= $mode 0) (= $choice!2 5)))
(define-fun d2 () Bool (and $refreshedClamped $refreshedClamped.defined (= $mode 0) (= $choice!2 3)))
(define-fun d3 () Bool (and $refreshedClamped.defined (= $mode 0) (not $refreshedClamped) (= $choice!2 2)))
(define-fun d4 () Bool (and $refreshedClamped.defined (= $mode 0) (not $refreshedClamped) (= $choice!2 4)))
(assert (forall ((u0 Unit)) (or ($outputUnits $some) (not ($outputUnits u0)))))
(assert (and (>= $pattern.size $features) (>= $features $pattern.size)))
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
   (or
    d1
    (and
     (or
      d2
      (and
       (or (and (= $mode 0) (= $choice!2 1)) (and $input.clamped (not (and (= $mode 0) (= $choice!2 0)))))
       (not d3)))
     (not d4)))
   (not (and (= $mode 0) (= $choice!2 6)))
   (not (and (= $mode 0) (= $choice!2 7)))
   (and
    (= $mode 0)
    (not d3)
    (not d2)
    (not d4)
    (not d1)
    (not (and (= $mode 0) (= $choice!2 6)))
    (not (and (= $mode 0) (= $choice!2 7)))
    (or
     (and (= $mode 0) (= $choice!2 7))
     (or
      $input.defined
      (and (= $mode 0) (= $choice!2 0))
      (and (= $mode 0) (= $choice!2 1))
      d3
      d2
      d4
      d1
      (and (= $mode 0) (= $choice!2 6))))
    (or (and (= $mode 0) (= $choice!2 0)) (and (= $mode 0) (= $choice!2 1)) (= $input.task 0)))
   ($inputUnits u4)
   ($feature.defined u4)
   (not (and (>= ($feature u4) 0) (>= (+ $pattern.size (- 1)) ($feature u4)))))))
(check-sat)
