; sharedWeights: every assertion of this name holds
; This obligation: through a pass from control state 6. It must be unsat.
(set-logic ALL)
(declare-const t0 Int)
(declare-const t1 Real) ; weight(direct[0]) as a pass starts
(declare-const t2 Real) ; weight(direct[1]) as a pass starts
(declare-const t3 Real) ; weight(outBias) as a pass starts
(declare-const t4 Real) ; weight(into[0,0]) as a pass starts
(declare-const t5 Real) ; weight(into[0,1]) as a pass starts
(declare-const t6 Real) ; weight(bias[0]) as a pass starts
(declare-const t7 Real) ; weight(onward[0]) as a pass starts
(declare-const t8 Real) ; weight(into[1,0]) as a pass starts
(declare-const t9 Real) ; weight(into[1,1]) as a pass starts
(declare-const t10 Real) ; weight(bias[1]) as a pass starts
(declare-const t11 Real) ; weight(onward[1]) as a pass starts
(define-fun t12 () Bool (= t0 0))
(define-fun t13 () Bool (= t1 t1))
(define-fun t14 () Bool (not t13))
(define-fun t15 () Bool (= t2 t2))
(define-fun t16 () Bool (not t15))
(define-fun t17 () Bool (= t3 t3))
(define-fun t18 () Bool (not t17))
(define-fun t19 () Bool (= t0 1))
(define-fun t20 () Bool (= t0 2))
(define-fun t21 () Bool (= t4 t4))
(define-fun t22 () Bool (not t21))
(define-fun t23 () Bool (= t5 t5))
(define-fun t24 () Bool (not t23))
(define-fun t25 () Bool (= t6 t6))
(define-fun t26 () Bool (not t25))
(define-fun t27 () Bool (= t7 t7))
(define-fun t28 () Bool (not t27))
(define-fun t29 () Bool (= t8 t8))
(define-fun t30 () Bool (not t29))
(define-fun t31 () Bool (= t9 t9))
(define-fun t32 () Bool (not t31))
(define-fun t33 () Bool (= t10 t10))
(define-fun t34 () Bool (not t33))
(define-fun t35 () Bool (or t14 t16 t18 t22 t24 t26 t30 t32 t34))
(define-fun t36 () Bool (and t12 t35))
(define-fun t37 () Bool (= t11 t11))
(define-fun t38 () Bool (not t37))
(define-fun t39 () Bool (or t28 t38))
(define-fun t40 () Bool (and t12 t39))
(define-fun t41 () Bool (or t14 t16 t18 t28 t38))
(define-fun t42 () Bool (and t19 t41))
(define-fun t43 () Bool (and t20 t41))
(define-fun t44 () Bool (or t22 t24 t26 t30 t32 t34))
(define-fun t45 () Bool (and t19 t44))
(define-fun t46 () Bool (and t20 t44))
(define-fun t47 () Bool (or t14 t16 t18 t22 t24 t26 t28 t30 t32 t34 t38))
(define-fun t48 () Bool (and t20 t47))
(define-fun t49 () Bool (or t36 t40 t42 t43 t45 t46 t48))
(assert t49)
(check-sat)
