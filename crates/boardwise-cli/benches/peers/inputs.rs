use crate::measure::Bench;

const LIST: &str = "N\nA_1 ... A_N\n1 <= N <= 2*10^5\n1 <= A_i <= 10^9\n";
const TREE: &str = "N\nu_1 v_1\n...\nu_{N-1} v_{N-1}\n2 <= N <= 2*10^5\n1 <= u_i < v_i <= N\nThe graph is a tree.\n";

pub fn run(bench: &Bench) {
    for (task, description) in [("2·10^5 numbers", LIST), ("a tree of 2·10^5 vertices", TREE)] {
        bench.write("input.txt", description);
        bench.alone(&format!("`inputs --large`, {task}"), &["inputs", "input.txt", "--large"]);
    }
}
