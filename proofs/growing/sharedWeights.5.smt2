; sharedWeights: every assertion of this name holds
; This obligation: through a pass from control state 5. It must be unsat.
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
(define-fun t19 () Bool (= t4 t4))
(define-fun t20 () Bool (not t19))
(define-fun t21 () Bool (= t5 t5))
(define-fun t22 () Bool (not t21))
(define-fun t23 () Bool (= t6 t6))
(define-fun t24 () Bool (not t23))
(define-fun t25 () Bool (= t7 t7))
(define-fun t26 () Bool (not t25))
(define-fun t27 () Bool (= t8 t8))
(define-fun t28 () Bool (not t27))
(define-fun t29 () Bool (= t9 t9))
(define-fun t30 () Bool (not t29))
(define-fun t31 () Bool (= t10 t10))
(define-fun t32 () Bool (not t31))
(define-fun t33 () Bool (or t14 t16 t18 t20 t22 t24 t28 t30 t32))
(define-fun t34 () Bool (and t12 t33))
(define-fun t35 () Bool (= t11 t11))
(define-fun t36 () Bool (not t35))
(define-fun t37 () Bool (or t26 t36))
(define-fun t38 () Bool (and t12 t37))
(define-fun t39 () Bool (or t34 t38))
(assert t39)
(check-sat)
