count = int(input("How many marks? "))
total = 0
for number in range(1, count):
    total += int(input("Mark: "))
print("Average:", total / count)
