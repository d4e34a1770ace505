//! A wrong solution to Baekjoon 1783, the sick knight: `boardwise check 1783 examples/knight.rs`.

fn main() {
    let line = std::io::stdin().lines().next().unwrap().unwrap();
    let numbers: Vec<u64> = line.split_whitespace().map(|word| word.parse().unwrap()).collect();
    let (rows, cols) = (numbers[0], numbers[1]);
    let cells = match rows {
        1 => 1,
        2 => cols.div_ceil(2),
        _ if cols < 7 => cols.min(4),
        _ => cols - 2,
    };
    println!("{cells}");
}
