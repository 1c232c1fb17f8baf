// Loops in the styles of C++, with no restrict and no -ffast-math.
#include "../doall.traps/case.h"
#include <algorithm>
#include <array>
#include <cmath>
#include <complex>
#include <vector>

struct Matrix {
  size_t rows, cols;
  std::vector<double> cells;
  Matrix(size_t r, size_t c) : rows(r), cols(c), cells(r * c) {}
  double &operator()(size_t i, size_t j) { return cells[i * cols + j]; }
  double operator()(size_t i, size_t j) const { return cells[i * cols + j]; }
};

KERNEL void product(Matrix &c, const Matrix &a, const Matrix &b) {
  for (size_t i = 0; i < a.rows; i++) // expect: parallel threads uses=register-tiling
    for (size_t j = 0; j < b.cols; j++) {
      double sum = 0;
      for (size_t k = 0; k < a.cols; k++)
        sum += a(i, k) * b(k, j);
      c(i, j) = sum;
    }
}

typedef std::vector<std::vector<double>> Rows;

KERNEL void smooth(Rows &out, const Rows &in, int n, int m) {
  for (int i = 1; i < n - 1; i++) // expect: parallel threads
    for (int j = 1; j < m - 1; j++)
      out[i][j] = in[i - 1][j] + in[i + 1][j] + in[i][j - 1] * in[i][j + 1];
}

KERNEL void ragged(Rows &rows) {
  for (auto &row : rows)
    for (double &x : row) // expect: parallel rewritten
      x = x * 0.5 + 1;
}

KERNEL double largest(const std::vector<double> &v) {
  double most = -1;
  for (size_t i = 0; i < v.size(); i++) // expect: parallel threads
    most = std::max(most, v[i]);
  return most;
}

KERNEL void clamp_all(std::vector<int> &v, int low, int high) {
  for (int &x : v) // expect: parallel threads
    x = std::min(std::max(x, low), high);
}

KERNEL void rotate(std::vector<std::complex<double>> &z, std::complex<double> by) {
  for (auto it = z.begin(); it != z.end(); ++it) // expect: parallel threads
    *it = *it * by + 1.0;
}

struct Particle {
  std::array<double, 3> at, speed;
};

KERNEL void advance(std::vector<Particle> &all, double dt) {
  for (Particle &p : all) // expect: parallel threads
    for (int d = 0; d < 3; d++)
      p.at[d] += dt * p.speed[d];
}

KERNEL void masked(std::vector<double> &out, const std::vector<double> &in, const std::vector<int> &key) {
  for (size_t i = 0; i < key.size(); i++) // expect: parallel threads
    if (key[i] & 1)
      out[i] = std::sqrt(in[i]);
}

KERNEL bool all_positive(const std::vector<int> &v) {
  bool ok = true;
  for (size_t i = 0; i < v.size(); i++) // expect: parallel threads
    ok &= v[i] > 0;
  return ok;
}

template <class T> static void hash_vector(const std::vector<T> &v) {
  hash_bytes(v.data(), v.size() * sizeof(T));
}

template <class T> static void fill_vector(std::vector<T> &v) {
  fill_doubles(v.data(), v.size() * sizeof(T));
}

int main() {
  Matrix a(67, 45), b(45, 53), c(67, 53);
  fill_vector(a.cells);
  fill_vector(b.cells);
  product(c, a, b);
  hash_vector(c.cells);

  Rows in(90, std::vector<double>(700)), out(in);
  for (auto &row : in)
    fill_vector(row);
  smooth(out, in, 90, 700);
  smooth(out, out, 90, 700);
  ragged(out);
  for (auto &row : out)
    hash_vector(row);

  std::vector<double> x(100003), y(x);
  std::vector<int> key(x.size());
  std::vector<std::complex<double>> z(40001);
  std::vector<Particle> particles(30001);
  fill_vector(x);
  fill_vector(z);
  fill_vector(particles);
  fill_ints(key.data(), key.size() * sizeof(int), 0, 999);
  hash_double(largest(x));
  masked(y, x, key);
  hash_int(all_positive(key));
  clamp_all(key, 100, 900);
  hash_int(all_positive(key));
  rotate(z, {0.6, 0.8});
  advance(particles, 0.01);
  hash_vector(y);
  hash_vector(key);
  hash_vector(z);
  hash_vector(particles);
  return report();
}
