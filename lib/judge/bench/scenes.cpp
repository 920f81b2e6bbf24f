#include "judge/bench/scenes.h"

#include "judge/bench/scene_writer.h"

namespace divscale::judge::scenes {
namespace {

using F = Register32;
using enum Instruction;

// ---- Shorthand. Each operator is one of the guest's instructions, and a number is a constant.

F lifted(F x, F /*like*/) { return x; }
F lifted(double number, F like) { return like.writer->constant(number, like); }

F of(Instruction instruction, F x) { return x.writer->apply(instruction, {x}); }
F of(Instruction instruction, auto a, F b) { return b.writer->apply(instruction, {lifted(a, b), b}); }
F mad(auto a, F b, auto c) { return b.writer->apply(Instruction::fma, {lifted(a, b), b, lifted(c, b)}); }
F operator+(F a, F b) { return of(add, a, b); }
F operator*(F a, F b) { return of(mul, a, b); }
F operator*(double a, F b) { return of(mul, a, b); }
F operator-(F x) { return x.writer->negated(x); }
F raised(F base, double exponent) { return of(Instruction::exp, exponent * of(Instruction::log, base)); }

struct Vector {
  F x, y, z;
};

Vector all(F x) { return {x, x, x}; }
Vector inputs(SceneWriter& s) { return {s.input(), s.input(), s.input()}; }
Vector uniforms(SceneWriter& s, unsigned first) {
  return {s.uniform(first), s.uniform(first + 1), s.uniform(first + 2)};
}
Vector operator+(Vector a, Vector b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
Vector operator-(Vector a, Vector b) { return {of(sub, a.x, b.x), of(sub, a.y, b.y), of(sub, a.z, b.z)}; }
Vector operator*(F a, Vector b) { return {a * b.x, a * b.y, a * b.z}; }
Vector operator*(Vector a, Vector b) { return {a.x * b.x, a.y * b.y, a.z * b.z}; }
Vector mad(Vector a, Vector b, Vector c) { return {mad(a.x, b.x, c.x), mad(a.y, b.y, c.y), mad(a.z, b.z, c.z)}; }
Vector mad(auto a, Vector b, Vector c) { return mad(all(lifted(a, b.x)), b, c); }
Vector blend(Vector from, Vector to, F share) { return mad(share, to - from, from); }
F dot(Vector a, Vector b) { return mad(a.z, b.z, mad(a.y, b.y, a.x * b.x)); }
Vector unit(Vector a) { return of(rsq, dot(a, a)) * a; }

Vector transformed(SceneWriter& s, unsigned first, Vector v) {
  return {dot(uniforms(s, first), v), dot(uniforms(s, first + 3), v), dot(uniforms(s, first + 6), v)};
}

void export_colour(SceneWriter& s, Vector colour) {
  s.export_packed(colour.x, colour.y);
  s.export_packed(colour.z, s.input());
}

void export_vector(SceneWriter& s, Vector v) {
  for (const F component : {v.x, v.y, v.z}) s.export_whole(component);
}

// ---- The scenes

// Three point lights on a bumpy microfacet surface, in fog.
void surface(SceneWriter& s) {
  const Vector position = inputs(s);
  const Vector albedo = inputs(s);
  const F roughness = s.input();
  Vector normal = inputs(s);
  for (int axis = 0; axis < 2; ++axis) {
    const F bump = mad(2, s.input(), -1);
    normal = mad(bump, inputs(s), normal);
  }
  normal = unit(normal);
  const Vector to_eye = uniforms(s, 0) - position;
  const Vector view = unit(to_eye);
  const F spread = roughness * roughness;
  Vector colour = uniforms(s, 3) * albedo;
  for (const unsigned lamp : {4U, 8U, 12U}) {
    const Vector to_light = uniforms(s, lamp) - position;
    const F distance_squared = dot(to_light, to_light);
    const Vector light = of(rsq, distance_squared) * to_light;
    const Vector halfway = unit(light + view);
    const F facing = of(clamp, dot(normal, light));
    const F peak = of(clamp, dot(normal, halfway));
    const F lobe = mad(peak * peak, of(add, -1, spread), 1);
    const F shadowing = of(rcp, of(max, 0.001, mad(facing, of(sub, 1, roughness), roughness)));
    const F grazing = of(sub, 1, of(clamp, dot(view, halfway)));
    const F squared = grazing * grazing;
    const F shine = spread * of(rcp, lobe * lobe) * shadowing * mad(0.96, squared * squared * grazing, 0.04);
    const F strength = facing * of(rcp, of(add, 1, distance_squared));
    colour = mad(uniforms(s, lamp + 3), strength * mad(0.3183, albedo, all(shine)), colour);
  }
  const F clearness = of(Instruction::exp, s.uniform(7) * -of(Instruction::sqrt, dot(to_eye, to_eye)));
  export_colour(s, blend(uniforms(s, 9), colour, of(clamp, clearness)));
}

// A vertex under four bones.
void skin(SceneWriter& s) {
  const Vector position = inputs(s);
  const Vector normal = inputs(s);
  const std::array weights{s.input(), s.input(), s.input(), s.input()};
  const auto blended = [&] {
    Vector row = weights[0] * inputs(s);
    for (const F weight : std::span(weights).subspan(1)) row = mad(weight, inputs(s), row);
    return row;
  };
  const std::array rows{blended(), blended(), blended(), blended()};
  const auto turned = [&](Vector v) { return Vector{dot(rows[0], v), dot(rows[1], v), dot(rows[2], v)}; };
  const Vector world = turned(position) + rows[3];
  export_vector(s, uniforms(s, 9) + transformed(s, 0, world));
  s.export_whole(s.uniform(15) + dot(uniforms(s, 12), world));
  export_vector(s, unit(turned(normal)));
}

// Light that scatters along a ray, in four steps.
void sky(SceneWriter& s) {
  const Vector ray = unit(inputs(s));
  const F toward_sun = dot(uniforms(s, 0), ray);
  const F halo = raised(mad(-0.5, s.uniform(3) * toward_sun, of(add, 1, s.uniform(4))), -1.5);
  const F phase = mad(s.uniform(5), halo, 0.06 * mad(toward_sun, toward_sun, 1));
  const F reach = s.input();
  Vector colour = inputs(s);
  F depth = s.input();
  for (const double along : {0.3, 0.7, 1.3, 2.5}) {
    const Vector place = mad(along * reach, ray, uniforms(s, 6));
    const F density = of(Instruction::exp, -s.uniform(9) * of(Instruction::sqrt, dot(place, place)));
    depth = depth + density;
    const Vector loss = -depth * uniforms(s, 10);
    const Vector left{of(Instruction::exp, loss.x), of(Instruction::exp, loss.y), of(Instruction::exp, loss.z)};
    colour = mad(density, left, colour);
  }
  export_colour(s, phase * (uniforms(s, 13) * colour));
}

// Bloom, exposure, a vignette, grading, a filmic curve and grain.
void tone(SceneWriter& s) {
  const F u = of(add, -0.5, s.input());
  const F v = of(add, -0.5, s.input());
  const F vignette = of(clamp, mad(-s.uniform(0), mad(u, u, v * v), 1));
  Vector colour = inputs(s);
  for (const unsigned level : {13U, 14U, 15U}) colour = mad(s.uniform(level), inputs(s), colour);
  const Vector graded = transformed(s, 3, vignette * of(Instruction::exp, s.uniform(1)) * colour);
  const Vector vivid =
      blend(all(mad(0.0722, graded.z, mad(0.7152, graded.y, 0.2126 * graded.x))), graded, s.uniform(12));
  const auto filmic = [&](F x) {
    const F linear = of(clamp, x * mad(2.5, x, 0.03) * of(rcp, mad(x, mad(2.4, x, 0.6), 0.14)));
    return s.if_less(linear, lifted(0.0031308, x), 12.92 * linear, mad(1.055, raised(linear, 1 / 2.4), -0.055));
  };
  const F grain = of(fract, 43758.5 * of(Instruction::sin, mad(12.9, u, 78.2 * v)));
  export_colour(s, mad(s.uniform(2), all(grain), {filmic(vivid.x), filmic(vivid.y), filmic(vivid.z)}));
}

// A vertex under four trochoidal waves.
void water(SceneWriter& s) {
  const Vector rest = inputs(s);
  Vector position = rest;
  Vector normal = inputs(s);
  for (const unsigned wave : {0U, 4U, 8U, 11U}) {
    const Vector heading = unit(uniforms(s, wave));
    const F frequency = of(rcp, s.uniform(wave + 2) + s.input());
    const F speed = of(Instruction::sqrt, 9.8 * frequency);
    const F turns = of(fract, mad(frequency, dot(heading, rest), s.uniform(15) * speed));
    const F rise = s.uniform(wave + 3) * of(Instruction::sin, turns);
    const F drift = s.uniform(wave + 3) * of(Instruction::cos, turns);
    const Vector moved{heading.x * drift, rise, heading.z * drift};
    position = position + moved;
    normal = mad(-frequency, moved, normal);
  }
  export_vector(s, uniforms(s, 9) + transformed(s, 0, position));
  export_vector(s, unit(normal));
}

// Ambient occlusion from six depths around a pixel.
void occlusion(SceneWriter& s) {
  const auto unprojected = [&](F u, F v) {
    const F away = of(rcp, mad(s.uniform(0), s.input(), s.uniform(1)));
    return Vector{away * mad(s.uniform(2), u, s.uniform(3)), away * mad(s.uniform(4), v, s.uniform(5)), away};
  };
  const F u = s.input();
  const F v = s.input();
  const Vector centre = unprojected(u, v);
  const Vector normal = unit({s.doubled(of(add, -0.5, s.input())), s.doubled(of(add, -0.5, s.input())), s.input()});
  const F twist = of(fract, 52.98 * of(fract, mad(6.7, u, 0.58 * v)));
  const F across = s.uniform(6) * of(Instruction::cos, twist);
  const F down = s.uniform(6) * of(Instruction::sin, twist);
  F covered = s.uniform(11);
  for (const auto& [x, y] : {std::pair{0.2, 0.1}, {-0.3, 0.3}, {0.1, -0.6}, {0.6, 0.4}, {-0.8, -0.2}, {0.4, 0.9}}) {
    const F snapped = s.uniform(7) * of(Instruction::floor, 640 * mad(x, across, mad(-y, down, u)));
    const Vector offset = unprojected(snapped, mad(x, down, mad(y, across, v))) - centre;
    const F length_squared = dot(offset, offset);
    const F share = of(max, 0, mad(dot(normal, offset), of(rsq, length_squared), -s.uniform(8)));
    covered = mad(share, of(clamp, mad(-s.uniform(9), length_squared, 1)), covered);
  }
  s.export_packed(of(min, 1, of(max, s.uniform(10), mad(-1.0 / 6, covered, 1))), centre.z);
}

// Two pixels at once in packed halves: a blur of nine texels, sharpening that adapts to contrast, and grading.
void halves(SceneWriter& s) {
  const auto sharpened = [&] {
    const F middle = s.input_halves();
    const std::array side{s.input_halves(), s.input_halves(), s.input_halves(), s.input_halves()};
    const std::array corner{s.input_halves(), s.input_halves(), s.input_halves(), s.input_halves()};
    const auto over = [](Instruction how, const std::array<F, 4>& x) {
      return of(how, of(how, x[0], x[1]), of(how, x[2], x[3]));
    };
    const F sides = over(add, side);
    const F blurred =
        mad(s.uniform_halves(0), over(add, corner), mad(s.uniform_halves(1), sides, s.uniform_halves(2) * middle));
    const F brightest = of(max, over(max, side), middle);
    const F room = of(min, of(min, over(min, side), middle), mad(-0.9, brightest, 2)) * of(rcp, brightest);
    const F lobe = s.uniform_halves(3) * room * of(rsq, room);
    const F sharp = mad(lobe, sides, middle) * of(rcp, mad(4, lobe, 1));
    return mad(s.uniform_halves(4), blurred, sharp * mad(s.uniform_halves(5), sharp, s.uniform_halves(6)));
  };
  const Vector colour{sharpened(), sharpened(), sharpened()};
  for (const unsigned row : {7U, 10U, 13U})
    s.export_whole(dot({s.uniform_halves(row), s.uniform_halves(row + 1), s.uniform_halves(row + 2)}, colour));
}

std::vector<Scene> write_all() {
  std::vector<Scene> all;
  for (const auto& [name, scene] : {std::pair{"surface", &surface},
                                    {"skin", &skin},
                                    {"sky", &sky},
                                    {"tone", &tone},
                                    {"water", &water},
                                    {"occlusion", &occlusion},
                                    {"halves", &halves}})
    all.push_back({name, SceneWriter::write(scene, false), SceneWriter::write(scene, true)});
  return all;
}

}  // namespace
}  // namespace divscale::judge::scenes

namespace divscale::judge {

const std::vector<Scene>& all_scenes() {
  static const std::vector<Scene> written = scenes::write_all();
  return written;
}

}  // namespace divscale::judge
