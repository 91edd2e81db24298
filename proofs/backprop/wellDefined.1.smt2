; wellDefined: no step is ill defined
; This obligation: in the environment's move. It must be unsat.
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
(declare-fun $mode () Int)
; 0 is inputMode, 1 is computeMode
(assert (and (<= 0 $mode) (<= $mode 1)))
(declare-fun $target.size () Int)
(assert (<= 0 $target.size))
(declare-fun $forwardDone () Bool)
(declare-fun $output.defined (Unit) Bool)
(declare-fun $reserve (Unit) Bool)
(declare-fun $dest (Unit Unit) Bool)
(declare-fun $inForward.defined (Unit Unit) Bool)
(define-fun d0 () Bool
 (forall ((u3 Unit))
  (or
   (not ($feature.defined u3))
   (and (>= ($feature u3) 0) (< ($feature u3) $features))
   (not ($inputUnits u3)))))
(assert (forall ((u0 Unit)) (or ($outputUnits $some) (not ($outputUnits u0)))))
(assert
 (and
  (>=
   $target.size
   (ite ($outputUnits $some) (ite (forall ((u1 Unit)) (or (= $some u1) (not ($outputUnits u1)))) 1 $size) 0))
  (>=
   (ite ($outputUnits $some) (ite (forall ((u2 Unit)) (or (= $some u2) (not ($outputUnits u2)))) 1 $size) 0)
   $target.size)))
; given: admit portsAreNumbered
(assert
 (and
  d0
  (forall ((u4 Unit))
   (or
    (and
     (>= ($position u4) 0)
     (<
      ($position u4)
      (ite
       ($outputUnits $some)
       (ite (forall ((u5 Unit)) (or (= $some u5) (not ($outputUnits u5)))) 1 $size)
       0)))
    (not ($outputUnits u4))))
  (forall ((u4 Unit))
   (not
    (or
     (and d0 ($outputUnits u4) (not ($position.defined u4)))
     (and d0 ($outputUnits u4) (not ($position.defined u4)) (>= ($position u4) 0)))))))
; given: forwardPassLeavesValues
(assert
 (or
  (not $forwardDone)
  (and
   (forall ((u6 Unit) (u7 Unit))
    (or ($inForward.defined u7 u6) (not (and (not ($reserve u6)) ($dest u6 u7)))))
   (forall ((u8 Unit)) (or ($output.defined u8) (not ($outputUnits u8)))))))
; the contrary of the claim
(assert
 (exists ((u9 Unit))
  (and
   $forwardDone
   (= $mode 0)
   ($outputUnits u9)
   (or
    (not ($position.defined u9))
    (not (and (>= ($position u9) 0) (>= (+ $target.size (- 1)) ($position u9))))
    (not ($output.defined u9))))))
(check-sat)
