"""In the sentences of a statistics course, results are told from other numbers."""

import pytest

NO_RESULT = r"""
The records are from 1986 (see Table 2 of the report, p. 247), and ICD-10 lists it under P07.
Welch (1947, pp. 28–35) followed the tables of the 1920s. In 2010 prices rose.
The 2015–16 survey of type 2 diabetes measured HbA1c and PM2.5 before COVID-19.
Read Sections 7.1--7.3, do Exercises 3, 4 and 7, and see Equation (7.4) in the 4th edition.
Problem set 4 is due on 16 October at 5 pm, or 3/14/2027 at 11:59, in Room B204.
STAT 201 meets on March 3 and April 12th. It needs Python 3.12, under CC BY 4.0.
## 7.1 The 2×2 table
Group 1 had the drug and group 2 a placebo, coded 1 for yes and 0 for no.
Use a 2-way ANOVA, 10-fold validation, an ARIMA(2,1,0) model and the 25th percentile.
We (1) fit, (2) check and (3) report. Shares add up to 100%.
We give 95% intervals and test at the 5% level, so $\alpha = 0.05$ and $1 - \alpha = 0.95$.
A $p$-value below 0.05 is significant, and stars mark $p < .01$ and p < 0.001. Plan for 80% power.
No association means $\text{OR} = 1$. Test $H_0: \mu = 100$ with $t_{0.975, n-3}$.
$(b-a)^2/12$, $n_1 + n_2 - 2$, $100(1-\alpha)\%$, $2^k$, $F(2,33)$ and $\sum_{i=1}^{8} y_i$
$np \ge 10$, $P(X = 3)$, $k = 1, 2, \ldots, K$, $[0,1]$ and a $2 \times 3$ design
"""
RESULTS = r"""
The odds ratio is 2.25. | 2.25
There are 189 births. | 189
Only 59 were light. | 59
Of these, 12 smoke. | 12
Removing 3 outliers changes it. | 3
We surveyed 2000 students. | 2000
The mean area is 1750. | 1750
In 1986, 74 mothers smoked. | 74
In Table 2, 35 houses are listed. | 35
Group 1 has 12 patients. | 12
Total 47 | 47
It was significant (OR 2.3). | 2.3
It explains 95% of the variance. | 95%
It explains 95 % of the variance. | 95 %
The 95% interval ends at 3.4. | 3.4
So $R^2 = 0.95$ at that level. | 0.95
We find $p = 0.05$, which is significant. | 0.05
It is significant, with p < 0.003. | 0.003
The line is $\hat y = 135x$. | 135
The line is $\hat y = 0.8 + x$. | 0.8
So $F(2, 33) = 5.21$. | 5.21
So $SSE_{x > 3.5}$ is least. | 3.5
The mean is $`{python} total` / 8$. | 8
"""
GERMAN = "---\nlang: de\ntitle: 'Übung 3: Tests'\n---\n\n"


def typed(problems):
    return [p.what.removeprefix("The number ").removesuffix(" is typed") for p in problems]


@pytest.mark.parametrize("text", NO_RESULT.strip().splitlines())
def test_labels_dates_levels_and_algebra_pass(source_problems, text):
    assert source_problems(text) == []


@pytest.mark.parametrize("line", RESULTS.strip().splitlines())
def test_decimals_percentages_and_counts_are_found_and_nothing_beside_them(source_problems, line):
    text, number = line.split(" | ")
    assert typed(source_problems(text)) == [number]


def test_german_labels_and_levels_pass_and_its_results_do_not(source_problems):
    text = (
        "Tabelle 3 auf S. 112 und Abschnitt 4.2 gelten ab 12. Mai 2027. "
        r"Wir geben 95-%-Konfidenzintervalle an, mit $\alpha = 0{,}05$. "
        "Es gibt 8 Häuser, der Mittelwert ist 3,5 und $r = 0{,}35$."
    )
    assert sorted(typed(source_problems(GERMAN + text))) == ["0,35", "3,5", "8"]


def test_a_label_in_code_may_name_a_level(source_problems):
    code = 'print("Reject at the 0.05 level; see Table 3.1")\nplt.title("R² = 0.95")'
    assert typed(source_problems(f"```{{python}}\n{code}\n```")) == ["0.95"]
