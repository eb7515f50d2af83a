import snugpack from "snugpack/vite";

export default { plugins: [snugpack()] };
