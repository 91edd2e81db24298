; sharedWeights: every assertion of this name holds
; This obligation: through a pass from control state 4. It must be unsat.
(set-logic ALL)
(declare-const t0 Int)
(declare-const t1 Real) ; weight(direct[0]) as a pass starts
(declare-const t2 Real) ; weight(direct[1]) as a pass starts
(declare-const t3 Real) ; weight(outBias) as a pass starts
(declare-const t4 Real) ; weight(into[0,0]) as a pass starts
(declare-const t5 Real) ; weight(into[0,1]) as a pass starts
(declare-const t6 Real) ; weight(bias[0]) as a pass starts
(declare-const t7 Real) ; weight(onward[0]) as a pass starts
(define-fun t8 () Bool (= t0 0))
(define-fun t9 () Bool (= t1 t1))
(define-fun t10 () Bool (not t9))
(define-fun t11 () Bool (= t2 t2))
(define-fun t12 () Bool (not t11))
(define-fun t13 () Bool (= t3 t3))
(define-fun t14 () Bool (not t13))
(define-fun t15 () Bool (= t0 1))
(define-fun t16 () Bool (= t0 2))
(define-fun t17 () Bool (= t4 t4))
(define-fun t18 () Bool (not t17))
(define-fun t19 () Bool (= t5 t5))
(define-fun t20 () Bool (not t19))
(define-fun t21 () Bool (= t6 t6))
(define-fun t22 () Bool (not t21))
(define-fun t23 () Bool (or t10 t12 t14 t18 t20 t22))
(define-fun t24 () Bool (and t8 t23))
(define-fun t25 () Bool (= t7 t7))
(define-fun t26 () Bool (not t25))
(define-fun t27 () Bool (and t8 t26))
(define-fun t28 () Bool (or t10 t12 t14 t26))
(define-fun t29 () Bool (and t15 t28))
(define-fun t30 () Bool (and t16 t28))
(define-fun t31 () Bool (or t18 t20 t22))
(define-fun t32 () Bool (and t15 t31))
(define-fun t33 () Bool (and t16 t31))
(define-fun t34 () Bool (or t10 t12 t14 t18 t20 t22 t26))
(define-fun t35 () Bool (and t16 t34))
(define-fun t36 () Bool (or t24 t27 t29 t30 t32 t33 t35))
(assert t36)
(check-sat)
