"""What every chart is made with. Each feature draws its own, in its panel's charts.py."""
