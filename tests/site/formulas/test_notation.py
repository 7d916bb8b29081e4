"""Each construct, in a true formula that must pass and a near miss that must fail."""

import pytest

from solutions.site.formulas.check import Checker, FormulaError

SYMBOLS = """
n, d = 5, 3
X, y, w, v = normal(n, d), normal(n), normal(d), normal(d)
A, B, lam, sigma, t = spd(d), normal(d, d), positive(), positive(), normal()
s = each(-1, 1) * positive()
a, b, sigma_0, pi_hat = positive(), positive(), positive(), simplex(4)
w_hat = np.linalg.solve(X.T @ X, X.T @ y)
w_ridge = w_star = np.linalg.solve(X.T @ X + lam * np.eye(d), X.T @ y)
f = lambda w: np.sum(np.cosh(w))
g = np.tanh
sum_of_squares = w @ w
c = [1, 2, 2, 1, 2]
W = [normal(4, 3), normal(2, 4)]
u = lambda k: 0.5**k * v
epsilon = noise(np.zeros(n), sigma**2)
z = noise(a, b)
p_y_given_w = lambda y, w: np.exp(-np.sum((y - X @ w) ** 2) / 2)
"""

# In each formula «right¦wrong» marks the place where the near miss differs.
FORMULAS = r"""
\nabla_w (\lVert Xw - y \rVert^2 + \lambda \lVert w \rVert^2) = 2X^\top(Xw - y) + «2¦»\lambda w
\|Xw\|^2 = w^\top X«^\top¦» X w
\left\| w \right\|_1 = \sum_j «|w_j|¦w_j»
\lVert w \rVert_\infty = \«max¦min»_j \lvert w_j \rvert
\lVert X \rVert_«F¦2»^2 = \operatorname{tr}(X^\top X)
\hat w = (X^\top X)«^{-1}¦» X^\top y = X^+ y
\hat{\mathbf{w}} = «¦-»X^\dagger y
w_{\text{ridge}} = w^\star = X^\top (XX^\top «+¦-» \lambda I)^{-1} y
w^{\star\top} v = {w^*}^\top «v¦w»
B^{-\top} = (B«^\top¦»)^{-1}
X^\top (y - X«\hat w¦w») = 0
X^\top X = \sum_{i=«1¦2»}^n x_i x_i^\top
(X^\top X)_{jk} = \sum_i X_{ij} X_{i«k¦j»}
(Xw)_i = \sum_{j=1}^d x_{ij} w_«j¦1»
B_{«12¦21»} = (B^\top)_{2,1}
\text{sum of squares} = \|«w¦v»\|^2
w_j w_k = w_j^2 \text{ for } j = k, \quad \delta_{jk} = «0¦1» \text{ for } j \ne k
\begin{aligned} a + a &= 2a \\ &\quad \text{collect } a \\ &= a \cdot «2¦3» \quad \text{since } 1 = 1 \end{aligned}
\|y\|^2 = y_1^2 + \dots + y_«n¦d»^2
\prod_j w_j = w_«1¦2» \cdots w_d
X = \begin{pmatrix} x_1^\top \\ \vdots \\ x_«n¦d»^\top \end{pmatrix}
X_{:j}^\top y = (X^\top y)_«j¦1»
\sum_{i,j} B_{ij} w_i v_j = w^\top B«¦^\top» v
\sum_{j \ne k} w_j = \mathbf 1^\top w «-¦+» w_k
\sum_{i < j} 2 w_i w_j = (\sum_i w_i)^2 - \|w\|«^2¦»
\sum_{i : c_i = 2} y_i = y_2 + y_«3¦4» + y_5
\log \prod_k \hat\pi_k = \sum_k \log \hat\pi_k«¦^2»
\log ab = \log a «+¦-» \log b
a \log b \log a = \log(a) \cdot \log b^«a¦b»
\log_2 8 = «3¦2»
\log\det A = «-¦»\log |A^{-1}|
e^{a+b} = \exp(a)\exp «b¦a»
\tfrac12 a + \frac a2 = «¦2»a
a = \sqrt{a^«2¦3»}
\sigma_0^2 / \sigma^2 = (\sigma_0/\sigma)^«2¦3»
\lambda(a + b) = \lambda a + «\lambda¦» b
w \odot (1 - v) = w - \operatorname{diag}(«w¦v») v
\operatorname{diag}(w_1, \dots, w_d) v = w \odot «v¦w»
(I - \tfrac1n \mathbf 1 \mathbf 1^\top) \mathbf{1} = «0¦y»
\operatorname{tr}(I_«d¦n») = d
\begin{pmatrix} 1 & 2 \\ 3 & 4 \end{pmatrix} (1, -1) = \begin{bmatrix} -1 \\ «-¦»1 \end{bmatrix}
\left\|\begin{pmatrix} X \\ \sqrt\lambda I \end{pmatrix} w - \begin{pmatrix} y \\ 0_d \end{pmatrix}\right\|^2 = \|Xw-y\|^2 + \lambda«¦^2»\|w\|^2
|s| = \begin{cases} s & \text{if } s > 0, \\ «-¦2»s & \text{otherwise.} \end{cases}
\max(0, w_j) = (w_j)_+ = \tfrac12 (w_j «+¦-» |w_j|)
\frac{\partial w_j}{\partial w_k} = «¦2»\delta_{jk}
\frac{\partial}{\partial B_{jk}} w^\top B v = w_«j¦k» v_k
\nabla_A \log\det A = A^{-«1¦2»}
\partial (Bw)/\partial w = B«¦^\top»
\frac{d}{dt} f(w + tv) = \nabla f(w + tv)^\top «v¦w»
\frac{d}{dt} f(w + tv) \Big|_{t=0} = v^\top \nabla f(«w¦v»)
\frac{d^2}{dt^2} e^{at} = a«^2¦» e^{at}
\nabla^2 f(w) = \operatorname{diag}(\«cosh¦sinh» w)
\nabla_w^2 \|Xw - y\|^2 = «2¦»X^\top X
\nabla_w f(\hat w) = \sinh «\hat w¦w»
\frac{\partial}{\partial \sigma^2} \log \sigma^2 = 1/\sigma«^2¦»
g'(t) = 1 - g(t)«^2¦»
\frac{\partial}{\partial W^{(1)}} \|W^{(2)} W^{(1)} w\|^2 = 2 W^{(2)\top} W^{(2)} W^{(1)} w «w¦v»^\top
u_{k+1} = u_k / «2¦3»
u^{(k)} = 2^{«-¦»k} v
\mathbb E[\|\varepsilon\|^2] = «n¦d»\sigma^2
\operatorname{Cov}(X^\top \varepsilon) = \sigma«^2¦» X^\top X
\mathbb{E}[(z - \mathbb E[z])^4] = «3¦2»\operatorname{Var}(z)^2
\log p(y \mid w) = -\tfrac1«2¦3» \|y - Xw\|^2
\mathcal N(y \mid Xw, I) = (2\pi)^{-«n¦d»/2} p(y | w)
f(w) = \sum_j \cosh w_j «+ a¦+ w_1» + \text{const}
f(w) \propto a f(w)«¦^2»
w \propto «2w¦v»
w_{\text{ridge}} = \arg\min_w \bigl(\|Xw-y\|^2 + «¦2»\lambda\|w\|^2\bigr)
\hat w = \operatorname*{arg\,max}_w p(y \mid w) = \arg\«min¦max»_w \|Xw - y\|^2
\arg\max_k \hat\pi_k = \arg\«max¦min»_k \log \hat\pi_k
0 «<¦>» \|w\|^2 \le \|w\|_1^2
w \ne «v¦w»
\hat\pi_k \in [«0¦1», 1)
w_j w_k = w_j«¦^2» w_k \quad \text{for } j \ne k
y_i = «y_i¦y_1», \quad i = 1, \dots, d
a + b = b + a, \qquad ab = «b¦a»a \quad \text{and} \quad a = a
71\,855 = 71{,}85«5¦6»
13/68 \approx 0.19«1¦2»
(1/3, 2/3) \approx (0.33, 0.6«7¦6»)
1/3000 \approx 3.«3¦4» \times 10^{-4}
1/8 = 12.«5¦6»\%
3! = «6¦3»
(a \pm b)^2 = a^2 \«pm¦mp» 2ab + b^2
\underbrace{a + b}_{\text{the sum}} = b «+¦-» a
\begin{aligned} (a+b)^2 &= (a+b)(a+b) && \text{as } x^2 = xx \\ &= a^2 + 2ab \\ &\quad «+¦-» b^2 && \text{expand}. \end{aligned}
\begin{aligned} a &= a, & b &= «b¦a» \\ -a &= -a \end{aligned}
\begin{aligned} &(a+b)^2 \\ &\quad = a^2 + «2¦3»ab + b^2 \\ &\qquad \text{(multiply out)} \end{aligned}
""".strip().splitlines()  # noqa: E501


def version(formula, which):
    before, rest = formula.split("«")
    choices, after = rest.split("»")
    return before + choices.split("¦")[which] + after


@pytest.fixture(scope="module")
def checker():
    checker = Checker({}, draws=3)
    checker.bind(SYMBOLS, 1)
    return checker


@pytest.mark.parametrize("formula", FORMULAS)
def test_true_formula_passes_and_near_miss_fails(checker, formula):
    assert checker.check(version(formula, 0), display=True, marker="", line=1).kind == "checked"
    with pytest.raises(FormulaError, match=r"is false|cannot (multiply|add|compare)"):
        checker.check(version(formula, 1), display=True, marker="", line=1)
